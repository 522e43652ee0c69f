//! What a sender meant. It travels beside the packets, at no cost, and serves only to find mistakes.

use bytemuck::{Pod, Zeroable};

use super::basic::Element;
use super::collective::Kind;
use super::op::Op;
use crate::stack::nmad::Envelope;

#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Note {
    element: u8,
    /// 0 for a plain message; else from a collective's kind, and whether it blocks.
    call: u8,
    /// Of a plain message: whether it is a ready send.
    pub root: u8,
    pub op: u8,
}

const NONBLOCKING: u8 = 0x80;

impl Note {
    pub fn of_collective(kind: Kind, blocking: bool) -> Self {
        Self {
            call: kind as u8 | if blocking { 0 } else { NONBLOCKING },
            ..Self::default()
        }
    }

    pub fn of_message(is_ready: bool) -> Self {
        Self::default().with_root(is_ready.into())
    }

    pub fn is_ready_send(self) -> bool {
        self.call == 0 && self.root == 1
    }

    pub fn with_root(self, root: usize) -> Self {
        Self {
            root: root as u8,
            ..self
        }
    }

    pub fn with_op(self, op: &Op) -> Self {
        Self {
            op: op.number(),
            ..self
        }
    }

    pub fn beside(envelope: &Envelope) -> Self {
        bytemuck::cast(envelope.origin.note)
    }

    pub fn carrying(self, element: Element) -> u32 {
        bytemuck::cast(Self {
            element: element as u8,
            ..self
        })
    }

    pub fn element(self) -> Element {
        Element::from_repr(self.element).unwrap_or_default()
    }

    pub fn is_same_call(self, other: Note) -> bool {
        self.call == other.call
    }

    /// The collective that sent it.
    pub fn kind(self) -> Option<Kind> {
        Kind::from_repr(self.call & !NONBLOCKING)
    }

    /// The name of the collective that sent it.
    pub fn function(self) -> Option<String> {
        let name: &str = self.kind()?.into();
        Some(match self.call & NONBLOCKING {
            0 => format!("MPI_{}{}", name[..1].to_uppercase(), &name[1..]),
            _ => format!("MPI_I{name}"),
        })
    }
}
