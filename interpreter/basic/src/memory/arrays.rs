//! Arrays. The elements of each are a run of slots, first subscript fastest.

use std::collections::BTreeMap;
use std::ops::Range;

use locobas_machine::Ram;

use super::slots::ELEMENTS;
use super::{Identity, Memory, Slot, size_of_value};
use crate::basic_error::{BasicError, Fallible};
use crate::error::ErrorCode;
use crate::number;

pub(crate) type ArrayId = u16;

/// How many elements each dimension has when an array is used without DIM.
const UNDECLARED_SIZE: u16 = 11;

/// The most dimensions that have a quick way to their elements.
const QUICK_DIMENSIONS: usize = 4;

/// What it takes to find an element quickly. An array that is not declared has no dimensions.
#[derive(Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
struct Shape {
    first: Slot,
    dimensions: u16,
    sizes: [u16; QUICK_DIMENSIONS],
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(crate) struct Array {
    id: ArrayId,
    pub(crate) identity: Identity,
    pub(crate) sizes: Vec<u16>,
    pub(crate) elements: Range<Slot>,
    /// The offset of its record from the start of the arrays.
    pub(super) offset: u16,
}

impl Array {
    /// The bytes before the elements: the usual header, the record's size, and the dimensions.
    pub(super) fn header_size(&self) -> u16 {
        self.identity.header_size() + 3 + 2 * self.sizes.len() as u16
    }

    pub(super) fn bytes(&self) -> u16 {
        self.header_size() + self.elements.len() as u16 * size_of_value(self.identity.of_type)
    }

    fn shape(&self) -> Shape {
        let sizes = std::array::from_fn(|index| self.sizes.get(index).copied().unwrap_or(0));
        Shape { first: self.elements.start, dimensions: self.sizes.len() as u16, sizes }
    }

    fn out_of_range(&self, subscripts: &[u16]) -> BasicError {
        let list = |numbers: Vec<u16>| numbers.iter().map(u16::to_string).collect::<Vec<_>>().join(",");
        let (name, asked) = (&self.identity, list(subscripts.to_vec()));
        let bounds = list(self.sizes.iter().map(|size| size - 1).collect());
        BasicError::new(
            ErrorCode::SubscriptOutOfRange,
            format!("{name}({asked}) is not within {name}({bounds})"),
        )
    }
}

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Arrays {
    /// Every name met so far, declared or not.
    ids: BTreeMap<Identity, ArrayId>,
    /// The name of each array, indexed by its id.
    names: Vec<Identity>,
    shapes: Vec<Shape>,
    /// The arrays that exist, in the order of their records.
    declared: Vec<Array>,
    bytes: u16,
}

impl Arrays {
    #[inline]
    pub(crate) fn bytes(&self) -> u16 {
        self.bytes
    }

    /// The slot of an element, in the usual case that the array is declared and has it.
    #[inline(always)]
    pub(crate) fn quick_element(&self, id: ArrayId, subscripts: &[f64]) -> Option<Slot> {
        let shape = self.shapes.get(usize::from(id))?;
        if usize::from(shape.dimensions) != subscripts.len() {
            return None;
        }
        let mut offset: u16 = 0;
        for (&subscript, &size) in subscripts.iter().zip(shape.sizes.get(..subscripts.len())?).rev() {
            offset = offset.wrapping_mul(size).wrapping_add(number::to_index(subscript, size)?);
        }
        Some(shape.first.wrapping_add(offset))
    }

    pub(crate) fn all(&self) -> &[Array] {
        &self.declared
    }

    pub(crate) fn holding(&self, slot: Slot) -> Option<&Array> {
        self.declared.iter().find(|array| array.elements.contains(&slot))
    }

    pub(crate) fn id(&mut self, identity: &Identity) -> Fallible<ArrayId> {
        if let Some(&id) = self.ids.get(identity) {
            return Ok(id);
        }
        let id = ArrayId::try_from(self.names.len()).map_err(|_| ErrorCode::MemoryFull)?;
        self.ids.insert(identity.clone(), id);
        self.names.push(identity.clone());
        self.shapes.push(Shape::default());
        Ok(id)
    }

    fn index(&self, id: ArrayId) -> Option<usize> {
        self.declared.iter().position(|array| array.id == id)
    }

    fn end(&self) -> Slot {
        self.declared.last().map_or(ELEMENTS.start, |array| array.elements.end)
    }
}

impl Memory {
    /// Gives the bytes that the array takes.
    pub(crate) fn dimension(&mut self, id: ArrayId, sizes: Vec<u16>, ram: &mut Ram) -> Fallible<u16> {
        let identity = self.arrays.names[usize::from(id)].clone();
        if self.arrays.index(id).is_some() {
            let hint = format!("{identity}() exists, from an earlier DIM or from being used");
            return Err(BasicError::new(ErrorCode::ArrayAlreadyDimensioned, hint));
        }
        let element_size = size_of_value(identity.of_type);
        let Some(data) = sizes.iter().try_fold(element_size, |bytes, &size| bytes.checked_mul(size)) else {
            let hint = format!("{identity}() would take more than 64 KB");
            return Err(BasicError::new(ErrorCode::SubscriptOutOfRange, hint));
        };
        let first = self.arrays.end();
        let elements = first..first + data / element_size;
        let array = Array { id, identity, sizes, elements, offset: self.arrays.bytes };
        self.make_room(usize::from(array.header_size()) + usize::from(data), ram)?;
        self.slots.cells()[first.into()..array.elements.end.into()].fill(0.0);
        self.arrays.shapes[usize::from(id)] = array.shape();
        self.arrays.bytes += array.bytes();
        self.arrays.declared.push(array);
        Ok(data)
    }

    /// The slot of an element. First use declares the array.
    pub(crate) fn element(&mut self, id: ArrayId, subscripts: &[u16], ram: &mut Ram) -> Fallible<Slot> {
        let index = match self.arrays.index(id) {
            Some(index) => index,
            None => {
                self.dimension(id, vec![UNDECLARED_SIZE; subscripts.len()], ram)?;
                self.arrays.declared.len() - 1
            }
        };
        let array = &self.arrays.declared[index];
        let pairs = subscripts.iter().zip(&array.sizes);
        if subscripts.len() != array.sizes.len() || pairs.clone().any(|(subscript, size)| subscript >= size) {
            return Err(array.out_of_range(subscripts));
        }
        Ok(array.elements.start + pairs.rev().fold(0, |offset, (subscript, size)| offset * size + subscript))
    }

    /// Gives the bytes of the later arrays, which have moved down.
    pub(crate) fn erase(&mut self, id: ArrayId) -> Fallible<u16> {
        let arrays = &mut self.arrays;
        let Some(index) = arrays.index(id) else {
            let hint = format!("there is no array {}()", arrays.names[usize::from(id)]);
            return Err(BasicError::new(ErrorCode::ImproperArgument, hint));
        };
        let end = usize::from(arrays.end());
        let erased = arrays.declared.remove(index);
        let count = erased.elements.len() as Slot;
        self.slots.cells().copy_within(erased.elements.end.into()..end, erased.elements.start.into());
        arrays.shapes[usize::from(id)] = Shape::default();
        arrays.bytes -= erased.bytes();
        for array in &mut arrays.declared[index..] {
            array.elements = array.elements.start - count..array.elements.end - count;
            array.offset -= erased.bytes();
            arrays.shapes[usize::from(array.id)] = array.shape();
        }
        Ok(arrays.bytes - erased.offset)
    }
}
