//! PRINT USING: walking the template, and its fields for strings. Those for numbers are in `number`.

use crate::Interpreter;
use crate::basic_error::BasicError;
use crate::basic_error::Fallible;
use crate::builtin::Argument;
use crate::builtin::Arguments;
use crate::cost;
use crate::error::ErrorCode;
use crate::number::NumberField;
use crate::run::Flow;

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Template {
    text: Vec<u8>,
    /// How much of it has been used.
    offset: usize,
}

enum Field {
    Number(NumberField),
    /// A field for a string, of this width or else as long as the string.
    Text(Option<u8>),
}

/// The field at the very start of `text`, if there is one, and its length.
fn field(text: &[u8]) -> Fallible<Option<(Field, usize)>> {
    let spaces = text.iter().skip(1).take_while(|&&byte| byte == b' ').count();
    Ok(match text {
        [b'&', ..] => Some((Field::Text(None), 1)),
        [b'!', ..] => Some((Field::Text(Some(1)), 1)),
        [b'\\', rest @ ..] if rest.get(spaces) == Some(&b'\\') => {
            Some((Field::Text(Some(spaces as u8 + 2)), spaces + 2))
        }
        _ => NumberField::parse(text)
            .map_err(|_| BasicError::new(ErrorCode::ImproperArgument, "a field has at most 20 places"))?
            .map(|(field, length)| (Field::Number(field), length)),
    })
}

/// Prints the template up to its next field, and gives that.
fn next_field(basic: &mut Interpreter) -> Fallible<Option<Field>> {
    loop {
        let template = &mut basic.template;
        let (byte, length) = match template.text[template.offset..] {
            [] => return Ok(None),
            [b'_', byte, ..] => (byte, 2),
            [byte, ..] => match field(&template.text[template.offset..])? {
                Some((field, length)) => {
                    template.offset += length;
                    basic.charge(cost::TEMPLATE_FIELD + cost::TEMPLATE_FIELD_BYTE * length as u32);
                    return Ok(Some(field));
                }
                None => (byte, 1),
            },
        };
        template.offset += length;
        basic.charge(cost::TEMPLATE_BYTE);
        if byte == b'\n' { basic.new_line()? } else { basic.print_text(&[byte])? }
    }
}

pub(crate) fn start(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    basic.template = Template { text: basic.bytes(arguments.text(0)), offset: 0 };
    Ok(Flow::Next)
}

/// A template that runs out is started again.
pub(crate) fn value(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let text = basic.bytes(arguments.text(0));
    let field = loop {
        let from_the_start = basic.template.offset == 0;
        match next_field(basic)? {
            Some(field) => break field,
            None if from_the_start => {
                return Err(BasicError::new(
                    ErrorCode::ImproperArgument,
                    "the template has no field, such as ###",
                ));
            }
            None => basic.template.offset = 0,
        }
    };
    match (field, arguments.get(0)) {
        (Field::Number(field), Argument::Number(value)) => {
            basic.print_text(&field.format(value))?;
        }
        (Field::Text(width), Argument::Text(_)) => {
            let width = width.map_or(text.len(), usize::from);
            basic.print_text(&text[..width.min(text.len())])?;
            basic.print_spaces(width.saturating_sub(text.len()) as u8)?;
        }
        _ => {
            return Err(BasicError::new(
                ErrorCode::TypeMismatch,
                "this value does not suit its field of the template",
            ));
        }
    }
    Ok(Flow::Next)
}

pub(crate) fn finish(basic: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    next_field(basic)?;
    Ok(Flow::Next)
}
