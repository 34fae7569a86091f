//! Bytes that are written in place.

use std::ops::Deref;

use super::digits::{NUMBER_BYTES, format_number};
use crate::table::{HALF_WINDOW, Padded};

/// Like a `Vec<u8>`, but the room past its end can be written before it is counted. That room is
/// zeroed only once, however often the buffer is used.
#[derive(Default)]
pub struct Buffer {
    bytes: Vec<u8>,
    len: usize,
}

impl Buffer {
    /// At least `len` bytes past the end.
    #[inline(always)]
    pub fn room(&mut self, len: usize) -> &mut [u8] {
        if self.bytes.len() < self.len + len {
            // Growing by value lets a buffer in a local variable stay in registers.
            self.bytes = grown(std::mem::take(&mut self.bytes), self.len + len);
        }
        &mut self.bytes[self.len..]
    }

    /// Counts `len` bytes of the room.
    #[inline(always)]
    pub fn advance(&mut self, len: usize) {
        self.len += len;
    }

    #[inline(always)]
    pub fn extend(&mut self, bytes: &[u8]) {
        self.extend_with_prefix(bytes, bytes.len());
    }

    #[inline(always)]
    pub fn append(&mut self, text: Padded) {
        self.extend_with_prefix(&text.window(0)[..HALF_WINDOW], text.len().min(HALF_WINDOW));
        if text.len() > HALF_WINDOW {
            self.extend(&text.bytes()[HALF_WINDOW..]);
        }
    }

    /// Adds the first `len` bytes of a `piece`. All of the piece is copied, which is quicker if its
    /// size is a constant.
    #[inline(always)]
    pub fn extend_with_prefix(&mut self, piece: &[u8], len: usize) {
        self.room(piece.len())[..piece.len()].copy_from_slice(piece);
        self.advance(len);
    }

    #[inline(always)]
    pub fn append_number(&mut self, number: i64) {
        let room = self.room(NUMBER_BYTES).first_chunk_mut();
        let len = format_number(number, room.expect("the room was just made"));
        self.advance(len);
    }

    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// The bytes that are allocated.
    pub fn capacity(&self) -> usize {
        self.bytes.capacity()
    }
}

#[cold]
fn grown(mut bytes: Vec<u8>, len: usize) -> Vec<u8> {
    bytes.resize(len + len / 8, 0);
    bytes
}

impl Deref for Buffer {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}
