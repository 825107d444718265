//! Reads a history forwards, a frame at a time.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Cast, Following, SharedHistory};
use crate::format::{Block, Frame};

pub struct Cursor {
    /// The cast after the last frame that was read.
    pub cast: Cast,
    /// Goes up whenever frames were forgotten before it had read them.
    pub skips: u32,
    history: SharedHistory,
    ahead: VecDeque<Arc<Frame>>,
}

impl Cursor {
    /// One that is at the last key frame up to this frame, and has not read that yet.
    pub fn before(history: &SharedHistory, frame: u32) -> Self {
        let cast = history.read().cast_before(frame).clone();
        Self { cast, skips: 0, history: history.clone(), ahead: VecDeque::new() }
    }

    /// Whether reading on is the shortest way to this frame.
    pub fn leads_to(&self, frame: u32) -> bool {
        self.cast.frame <= frame && self.cast.frame >= self.history.read().cast_before(frame).frame
    }

    /// The next frame, if there is one yet.
    pub fn peek(&mut self) -> Option<&Arc<Frame>> {
        if self.ahead.is_empty() {
            self.read_ahead();
        }
        self.ahead.front()
    }

    /// Reads the next frame, unless it comes after `last`.
    pub fn next_until(&mut self, last: u32) -> Option<Arc<Frame>> {
        if self.cast.frame >= last || self.peek()?.number > last {
            return None;
        }
        let frame = self.ahead.pop_front()?;
        self.cast.apply(&frame, |number| self.history.read().edition(number));
        Some(frame)
    }

    fn read_ahead(&mut self) {
        let following = self.history.read().after(self.cast.frame);
        match following {
            Following::Frames(frames) => self.ahead = frames,
            Following::Forgotten(oldest) => {
                self.cast = oldest;
                self.skips += 1;
                self.read_ahead();
            }
            Following::Block(packed) => match packed.unpack() {
                Some(Block::Frames(frames)) if frames.iter().all(Frame::is_in_order) => {
                    let unread = frames.into_iter().filter(|frame| frame.number > self.cast.frame);
                    self.ahead = unread.map(Arc::new).collect();
                }
                _ => {
                    self.history.write().trouble =
                        Some("The file has changed since it was opened. Open it again.".into());
                }
            },
        }
    }
}
