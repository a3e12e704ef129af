//! Numbers that start on a cache line. A vector that straddles two takes twice as long to load.

use std::ops::{Deref, DerefMut};

const LINE_BYTES: usize = 64;

pub(super) struct Aligned {
    store: Vec<f32>,
    start: usize,
}

impl Aligned {
    pub fn zeros(count: usize) -> Self {
        let mut store = vec![0.0_f32; count + LINE_BYTES / size_of::<f32>()];
        let start = store.as_ptr().align_offset(LINE_BYTES);
        store.truncate(start + count);
        Self { store, start }
    }
}

impl Deref for Aligned {
    type Target = [f32];

    #[inline(always)]
    fn deref(&self) -> &[f32] {
        &self.store[self.start..]
    }
}

impl DerefMut for Aligned {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.store[self.start..]
    }
}
