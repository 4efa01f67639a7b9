//! The table of statements that are a keyword and a list of arguments. Adding one is a row and a function.
//!
//! Those with a grammar of their own, such as IF and PRINT, are compiled in `compile`.

pub(crate) mod bars;
pub(crate) mod data;
pub(crate) mod declarations;
mod editing;
mod events;
mod files;
mod flow;
pub(crate) mod graphics;
pub(crate) mod input;
pub(crate) mod items;
mod keys;
mod loading;
pub(crate) mod output;
pub(crate) mod print;
pub(crate) mod sound;
pub(crate) mod system;
mod text;
pub(crate) mod using;

pub(crate) use declarations::{OVERWRITE, overwrite};

use crate::builtin::Parameter::{
    Address, Any, Integer, Letter, Line, LineNumber, LineOrText, Lines, Real, Section, Text,
};
use crate::builtin::{Action, BYTE, Builtin, COUNT, INTEGER, Parameter, SWITCH, StatementAction, StreamUse};
use crate::compile::MOST_ARGUMENTS;
use crate::syntax::keywords::Keyword;

const INK: Parameter = Integer(0, 15);
const COLOUR: Parameter = Integer(0, 31);
const WINDOW: Parameter = Integer(0, 7);
const FRAMES: Parameter = Integer(0, i16::MAX);
const TIMER: Parameter = Integer(0, 3);
const NIBBLE: Parameter = Integer(0, 15);

/// A number, and five sections of at most three arguments.
const ENVELOPE_ARGUMENTS: usize = 16;

fn row(action: StatementAction, parameters: &'static [Parameter]) -> Builtin {
    Builtin::new(Action::Statement(action), parameters)
}

fn in_window(action: StatementAction, parameters: &'static [Parameter]) -> Builtin {
    row(action, parameters).on(StreamUse::Window)
}

/// A point, and then an ink and an ink mode if wanted.
fn to_point(action: StatementAction) -> Builtin {
    row(action, &[INTEGER, INTEGER, INK, Integer(0, 3)]).needs(2).gaps(&[2]).early(2, graphics::pen)
}

pub(crate) fn builtin(keyword: Keyword, qualifier: Option<Keyword>) -> Option<Builtin> {
    use Keyword as K;
    Some(match (keyword, qualifier) {
        (K::After, None) => row(events::after, &[FRAMES, TIMER]).needs(1).with_handler(),
        (K::Auto, None) => row(editing::auto, &[LineNumber, LineNumber]).needs(0).gaps(&[0]).strict(),
        (K::Border, None) => row(text::border, &[COLOUR, COLOUR]).needs(1),
        (K::Call, None) => row(system::call, &[Address, Any]).needs(1).up_to(1 + MOST_ARGUMENTS).strict(),
        (K::Cat, None) => row(files::cat, &[]).strict(),
        (K::Chain, None) => row(loading::chain, &[Text, Address, Lines]).needs(1).gaps(&[1]).strict(),
        (K::Chain, Some(K::Merge)) => {
            row(loading::chain_merge, &[Text, Address, Lines]).needs(1).gaps(&[1]).strict()
        }
        (K::Clear, None) => row(flow::clear, &[]),
        (K::Clear, Some(K::Input)) => row(keys::clear_input, &[]),
        (K::Clg, None) => row(graphics::clg, &[INK]).needs(0),
        (K::Closein, None) => row(files::closein, &[]),
        (K::Closeout, None) => row(files::closeout, &[]),
        (K::Cls, None) => in_window(text::cls, &[]),
        (K::Cont, None) => row(flow::cont, &[]).strict(),
        (K::Cursor, None) => {
            in_window(text::cursor, &[SWITCH, SWITCH]).needs(1).gaps(&[0]).early(0, text::cursor)
        }
        (K::Deg, None) => row(system::deg, &[]),
        (K::Delete, None) => row(editing::delete, &[Lines]).strict(),
        (K::Di, None) => row(events::di, &[]),
        (K::Draw, None) => to_point(graphics::draw),
        (K::Drawr, None) => to_point(graphics::drawr),
        (K::Edit, None) => row(editing::edit, &[LineNumber]).strict(),
        (K::Ei, None) => row(events::ei, &[]),
        (K::End, None) => row(flow::end, &[]).strict(),
        (K::Ent, None) => {
            row(sound::ent, &[Integer(-15, 15), Section]).needs(1).up_to(ENVELOPE_ARGUMENTS).strict()
        }
        (K::Env, None) => {
            row(sound::env, &[Integer(1, 15), Section]).needs(1).up_to(ENVELOPE_ARGUMENTS).strict()
        }
        (K::Error, None) => row(flow::error, &[COUNT]).strict(),
        (K::Every, None) => row(events::every, &[FRAMES, TIMER]).needs(1).with_handler(),
        (K::Fill, None) => row(graphics::fill, &[INK]),
        (K::Frame, None) => row(system::frame, &[]),
        (K::Graphics, Some(K::Paper)) => row(graphics::paper, &[INK]),
        (K::Graphics, Some(K::Pen)) => {
            row(graphics::pen, &[INK, SWITCH]).needs(1).gaps(&[0]).early(0, graphics::pen)
        }
        (K::Ink, None) => row(text::ink, &[INK, COLOUR, COLOUR]).needs(2),
        (K::Key, None) => row(keys::key, &[BYTE, Text]),
        (K::Key, Some(K::Def)) => row(keys::key_def, &[Integer(0, 79), SWITCH, BYTE, BYTE, BYTE]).needs(2),
        (K::List, None) => row(editing::list, &[Lines]).on(StreamUse::Any).strict(),
        (K::Load, None) => row(loading::load, &[Text, Address]).needs(1).strict(),
        (K::Locate, None) => in_window(text::locate, &[COUNT, COUNT]),
        (K::Mask, None) => row(graphics::mask, &[BYTE, SWITCH]).needs(1).gaps(&[0]).early(0, graphics::mask),
        (K::Memory, None) => row(system::memory, &[Address]),
        (K::Merge, None) => row(loading::merge, &[Text]).strict(),
        (K::Mode, None) => row(text::mode, &[Integer(0, 2)]),
        (K::Move, None) => to_point(graphics::move_to),
        (K::Mover, None) => to_point(graphics::mover),
        (K::New, None) => row(editing::new, &[]).strict(),
        (K::On, Some(K::Error)) => row(flow::on_error, &[Line]),
        (K::OnBreak, Some(K::Cont)) => row(events::on_break_cont, &[]),
        (K::OnBreak, Some(K::Gosub)) => row(events::on_break, &[Line]),
        (K::OnBreak, Some(K::Stop)) => row(events::on_break, &[]),
        (K::OnErrorGoto0, None) => row(flow::on_error_off, &[]),
        (K::OnSq, None) => row(events::on_sq, &[BYTE]).with_handler(),
        (K::Openin, None) => row(files::openin, &[Text]),
        (K::Openout, None) => row(files::openout, &[Text]),
        (K::Origin, None) => row(graphics::origin, &[INTEGER]).needs(2).up_to(6),
        (K::Out, None) => row(system::out, &[Address, BYTE]),
        (K::Paper, None) => in_window(text::paper, &[INK]),
        (K::Pen, None) => in_window(text::pen, &[INK, SWITCH]).needs(1).gaps(&[0]).early(0, text::pen),
        (K::Plot, None) => to_point(graphics::plot),
        (K::Plotr, None) => to_point(graphics::plotr),
        (K::Poke, None) => row(system::poke, &[Address, BYTE]),
        (K::Rad, None) => row(system::rad, &[]),
        (K::Randomize, None) => row(input::randomize, &[Real]).needs(0),
        (K::Release, None) => row(sound::release, &[Integer(0, 7)]),
        (K::Renum, None) => row(editing::renum, &[LineNumber]).needs(0).up_to(3).gaps(&[0, 1]).strict(),
        (K::Restore, None) => row(data::restore, &[Line]).needs(0),
        (K::Resume, None) => row(flow::resume, &[Line]).needs(0).strict(),
        (K::Resume, Some(K::Next)) => row(flow::resume_next, &[]).strict(),
        (K::Run, None) => row(loading::run, &[LineOrText, Address]).needs(0).strict(),
        (K::Save, None) => row(loading::save, &[Text, Letter, Address]).needs(1).up_to(5).strict(),
        (K::Sound, None) => {
            let parameters = &[BYTE, Integer(0, 4095), INTEGER, NIBBLE, NIBBLE, NIBBLE, Integer(0, 31)];
            row(sound::sound, parameters).needs(2).gaps(&[3, 4, 5]).strict()
        }
        (K::Speed, Some(K::Ink)) => row(text::speed_ink, &[COUNT, COUNT]),
        (K::Speed, Some(K::Key)) => row(keys::speed_key, &[COUNT, COUNT]),
        (K::Speed, Some(K::Write)) => row(files::speed_write, &[SWITCH]),
        (K::Stop, None) => row(flow::stop, &[]).strict(),
        (K::Symbol, None) => row(text::symbol, &[BYTE]).needs(2).up_to(9),
        (K::Symbol, Some(K::After)) => row(text::symbol_after, &[Integer(0, 256)]),
        (K::Tag, None) => in_window(text::tag, &[]),
        (K::Tagoff, None) => in_window(text::tagoff, &[]),
        (K::Troff, None) => row(flow::troff, &[]),
        (K::Tron, None) => row(flow::tron, &[]),
        (K::Wait, None) => row(system::wait, &[Address, BYTE, BYTE]).needs(2),
        (K::Width, None) => row(output::width, &[COUNT]),
        (K::Window, None) => in_window(text::window, &[COUNT, COUNT, COUNT, COUNT]),
        (K::Window, Some(K::Swap)) => row(text::window_swap, &[WINDOW, WINDOW]).needs(1),
        (K::Zone, None) => row(output::zone, &[COUNT]),
        _ => return None,
    })
}
