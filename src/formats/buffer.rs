//! Bytes that are written in place.

use std::ops::Deref;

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
            self.grow(self.len + len);
        }
        &mut self.bytes[self.len..]
    }

    #[cold]
    fn grow(&mut self, len: usize) {
        self.bytes.resize(len + len / 8, 0);
    }

    /// Counts `len` bytes of the room.
    #[inline(always)]
    pub fn advance(&mut self, len: usize) {
        self.len += len;
    }

    pub fn extend(&mut self, bytes: &[u8]) {
        self.room(bytes.len())[..bytes.len()].copy_from_slice(bytes);
        self.advance(bytes.len());
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// The memory that it holds.
    pub fn capacity(&self) -> usize {
        self.bytes.capacity()
    }
}

impl Deref for Buffer {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}
