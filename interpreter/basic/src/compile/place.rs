//! Variables and array elements: finding them, reading them and assigning to them.

use super::value::{Number, Value};
use super::{Callee, Compiler, Element, Op, Operand, Parameter, Unary};
use crate::basic_error::Fallible;
use crate::cost::{self, Meter};
use crate::memory::{ArrayId, Identity, Place, STACK, Slot};
use crate::syntax::token::Type;
use crate::syntax::tree::{Bracketed, Expression, Missing, Name, Reference};

const LONGEST_NAME: usize = 40;

/// What a subscript takes on a CPC's control stack until the element is found.
const SUBSCRIPT_BYTES: u16 = 2;

/// Something that can be assigned to.
#[derive(Clone, Copy)]
pub(super) enum Location {
    Variable(Place),
    /// The number of its slot is in this slot.
    Element(Place),
}

impl Location {
    pub(super) fn of_type(self) -> Type {
        let (Self::Variable(place) | Self::Element(place)) = self;
        place.of_type
    }

    pub(super) fn operand(self) -> Operand {
        match self {
            Self::Variable(place) => Operand::Variable(place),
            Self::Element(place) => Operand::Element(place),
        }
    }
}

impl Compiler<'_> {
    /// The variable, array or function that a mention means, if it is looked up now.
    pub(super) fn identity(&self, name: &Name) -> Fallible<Identity> {
        if name.letters.len() > LONGEST_NAME {
            return Err(Missing { at: name.at, wanted: "a name of at most 40 characters" }.into());
        }
        let bound = || self.context.links.bindings.get(&name.at).copied();
        let default = || self.context.memory.variables.default_type(&name.letters);
        Ok(Identity {
            letters: name.letters.clone(),
            of_type: name.suffix.or_else(bound).unwrap_or_else(default),
        })
    }

    /// Accounts for a mention. A CPC searches for the name until it is `found`, and then remembers where.
    pub(super) fn look_up(&mut self, name: &Name, identity: &Identity, found: bool) {
        self.site.at = name.at;
        self.cost += cost::name(name.letters.len());
        if self.context.links.bindings.contains_key(&name.at) {
            return;
        }
        if !found || !self.context.frames.has_room(self.borrowed + LONGEST_NAME as u16) {
            self.borrow_for_search();
        } else {
            self.context.links.bindings.insert(name.at, identity.of_type);
        }
        if found && self.style().counted {
            self.charge_once(self.search_cost(identity) + cost::BIND);
        }
    }

    /// A search works on a copy of the name, on the control stack.
    pub(super) fn borrow_for_search(&mut self) {
        let needed = self.borrowed + LONGEST_NAME as u16;
        if self.style().deep || !self.context.frames.has_room(needed) {
            self.emit(Op::Reserve(needed));
        }
    }

    /// A CPC keeps a list for each initial, with the newest variable first.
    fn search_cost(&self, wanted: &Identity) -> u32 {
        let names = self.context.memory.variables.all().map(|(identity, _)| identity);
        let rivals = names.filter(|identity| identity.letters.get(..1) == wanted.letters.get(..1));
        let passed = rivals.fold(0, |newer, identity| if identity == wanted { 0 } else { newer + 1 });
        cost::search(wanted.letters.len(), passed)
    }

    pub(super) fn read(&mut self, reference: &Reference) -> Fallible<Value> {
        let identity = self.identity(&reference.name)?;
        self.cost += cost::fetch(identity.of_type);
        if reference.subscripts.is_some() {
            return self.read_element(reference);
        }
        // Of two parameters with one name, the later is found.
        let parameter = self.parameters.iter().rfind(|(name, _)| *name == identity).map(|(_, p)| p.clone());
        let slot = match parameter {
            Some(parameter) => {
                self.borrow_for_search();
                self.cost += cost::FIND_PARAMETER + cost::search(identity.letters.len(), 0);
                match parameter {
                    Parameter::Number(slot) => slot,
                    Parameter::Text(under) => {
                        self.emit(Op::PushParameter(self.stacked - under - 1));
                        STACK
                    }
                }
            }
            None => self.find_variable(&reference.name)?.slot,
        };
        Ok(match identity.of_type {
            Type::String => Value::Text(self.hold_text(slot, false)?),
            of_type => Value::Number(Number::variable(slot, of_type)),
        })
    }

    fn find_variable(&mut self, name: &Name) -> Fallible<Place> {
        let identity = self.identity(name)?;
        let place = self.context.memory.variable(&identity)?;
        let found = self.context.memory.variables.exists(place.slot);
        if !found && self.style().counted {
            let search = self.search_cost(&identity);
            self.context.links.unset.entry(name.at).or_insert(search);
        }
        let search = self.context.links.unset.get(&name.at).copied();
        self.look_up(name, &identity, found && search.is_none());
        if let Some(search) = search {
            let search = self.constant_slot(search.into())?;
            self.meter(Meter::Unset, place.slot, search);
        }
        Ok(place)
    }

    /// A CPC creates the target of an assignment before anything else, which is now.
    pub(super) fn create_variable(&mut self, name: &Name) -> Fallible<Place> {
        let identity = self.identity(name)?;
        self.look_up(name, &identity, true);
        self.make_variable(&identity)
    }

    pub(super) fn make_variable(&mut self, identity: &Identity) -> Fallible<Place> {
        let place = self.context.memory.variable(identity)?;
        if !self.context.memory.variables.exists(place.slot) {
            if self.style().deep {
                // Code that has failed to find it still checks for the room that a search needs.
                self.context.cache.stale = true;
            }
            self.charge_once(cost::create_variable(self.context.memory.arrays.bytes()));
        }
        self.context.memory.create_variable(identity, self.context.ram)
    }

    fn read_element(&mut self, reference: &Reference) -> Fallible<Value> {
        let (Location::Element(found) | Location::Variable(found)) = self.locate(reference)?;
        let load = match self.last_op().copied() {
            Some(Op::Find1(out, element)) => Some(Op::Load1(out, element)),
            Some(Op::Find2(out, element)) => Some(Op::Load2(out, element)),
            _ => None,
        };
        if load.is_some() {
            self.retract();
        }
        self.emit(load.unwrap_or(Op::LoadFound(Unary { out: found.slot, a: found.slot })));
        if found.of_type == Type::String {
            self.emit(Op::PushText(found.slot));
            return Ok(Value::Text(self.hold_text(STACK, false)?));
        }
        Ok(Value::Number(Number { temporary: true, ..Number::variable(found.slot, found.of_type) }))
    }

    /// Finds what is to be assigned, creating it if need be.
    pub(super) fn locate(&mut self, reference: &Reference) -> Fallible<Location> {
        let Some(subscripts) = &reference.subscripts else {
            return Ok(Location::Variable(self.create_variable(&reference.name)?));
        };
        let (array, of_type, slots) = self.subscripts(&reference.name, subscripts)?;
        let out = self.context.cache.new_slot()?;
        let find = match slots[..] {
            [a] => Op::Find1(out, Element { array, subscripts: [a] }),
            [a, b] => Op::Find2(out, Element { array, subscripts: [a, b] }),
            [a, b, c] => Op::Find3(out, Element { array, subscripts: [a, b, c] }),
            _ => Op::Find { out, array, first: self.line_up(&slots)?, count: slots.len() as u8 },
        };
        self.emit(find);
        Ok(Location::Element(Place { slot: out, of_type }))
    }

    /// Compiles an array's name and subscripts. They are rounded and checked by whatever uses them.
    pub(super) fn subscripts(
        &mut self,
        name: &Name,
        subscripts: &Bracketed<Expression>,
    ) -> Fallible<(ArrayId, Type, Vec<Slot>)> {
        let identity = self.identity(name)?;
        self.look_up(name, &identity, true);
        let borrowed = self.borrowed;
        let mut slots = Vec::new();
        for subscript in &subscripts.items {
            let number = self.number(subscript)?;
            self.charge_to_integer(number);
            self.borrow(SUBSCRIPT_BYTES);
            slots.push(number.slot);
        }
        subscripts.close?;
        self.borrowed = borrowed;
        self.cost += cost::element(slots.len());
        self.site.at = name.at;
        Ok((self.context.memory.arrays.id(&identity)?, identity.of_type, slots))
    }

    /// Copies values into a run of slots, and gives the first.
    fn line_up(&mut self, slots: &[Slot]) -> Fallible<Slot> {
        let mut first = None;
        for &a in slots {
            let out = self.context.cache.new_slot()?;
            first.get_or_insert(out);
            self.emit(Op::Move(Unary { out, a }));
        }
        Ok(first.unwrap_or_default())
    }

    /// `@`
    pub(super) fn address(&mut self, reference: &Reference) -> Fallible<Number> {
        let location = match reference.subscripts {
            Some(_) => self.locate(reference)?,
            None => Location::Variable(self.find_variable(&reference.name)?),
        };
        self.cost += cost::ADDRESS;
        self.call_for_number(Callee::Address, vec![location.operand()], true, None)
    }

    pub(super) fn assignment(&mut self, target: &Reference, value: &Expression) -> Fallible<()> {
        let location = self.locate(target)?;
        let found_at = self.context.cache.ops.len();
        let value = self.expression(value)?;
        self.cost += cost::assignment(location.of_type());
        if location.of_type() == Type::String {
            let text = self.as_text(value)?;
            self.charge_to_keep(text);
            let a = self.use_text(text);
            self.emit(match location {
                Location::Variable(place) => Op::AssignText(Unary { out: place.slot, a }),
                Location::Element(found) => Op::AssignTextFound(Unary { out: found.slot, a }),
            });
            return Ok(());
        }
        let number = self.convert(self.as_number(value)?, location.of_type())?;
        match location {
            Location::Variable(place) => self.put(place.slot, number),
            Location::Element(found) => self.store_element(found.slot, number.slot, found_at),
        }
        Ok(())
    }

    /// With nothing to do between finding an element and storing in it, one instruction does both.
    fn store_element(&mut self, found: Slot, value: Slot, found_at: usize) {
        let adjacent = self.context.cache.ops.len() == found_at;
        let store = match self.last_op().copied() {
            Some(Op::Find1(_, element)) if adjacent => Op::Store1(value, element),
            Some(Op::Find2(_, element)) if adjacent => Op::Store2(value, element),
            _ => return self.emit(Op::StoreFound(Unary { out: found, a: value })),
        };
        self.retract();
        self.emit(store);
    }
}
