//! The memory that nodes live in.
//!
//! Siblings are neighbours in an arena that threads take from with one atomic step. The arena is
//! made of chunks that are allocated on first use. When it is full, [`Arena::compact`] drops what the
//! root no longer reaches and what was visited least, and slides the rest to the front.

use std::collections::BinaryHeap;
use std::iter::{repeat_with, zip};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, OnceLock};

use crossbeam_utils::CachePadded;

use super::node::{Amaf, Node, Offer, Span};
use super::samples::Samples;
use crate::go::Move;

const CHUNK: usize = 1 << 12;
const BYTES_PER_NODE: usize = size_of::<Node>() + size_of::<Amaf>();
/// The share of the arena that pruning leaves in use, at most, is one in this many.
const PRUNED_TO: usize = 4;

#[derive(Default)]
struct Chunk {
    nodes: Box<[Node]>,
    amaf: Box<[Amaf]>,
}

impl Chunk {
    fn new(len: usize) -> Chunk {
        Chunk {
            nodes: repeat_with(Node::default).take(len).collect(),
            amaf: repeat_with(Amaf::default).take(len).collect(),
        }
    }

    fn slice(&self, start: usize, count: usize) -> Children<'_> {
        Children { nodes: &self.nodes[start..][..count], amaf: &self.amaf[start..][..count] }
    }
}

#[derive(Clone, Copy)]
pub struct Children<'a> {
    pub nodes: &'a [Node],
    pub amaf: &'a [Amaf],
}

impl Children<'_> {
    fn reset(&self, offers: &[Offer]) {
        for (node, &offer) in zip(self.nodes, offers) {
            node.reset(offer);
        }
        for amaf in self.amaf {
            amaf.take_over(&Amaf::default());
        }
    }

    fn take_over(&self, index: usize, other: Children, other_index: usize) {
        self.nodes[index].take_over(&other.nodes[other_index]);
        self.amaf[index].take_over(&other.amaf[other_index]);
    }

    fn position(&self, mv: Move) -> Option<usize> {
        self.nodes.iter().position(|node| node.offer().mv == mv)
    }
}

/// What threads write all the time is kept off the cache lines of what they only read.
pub struct Arena {
    /// Of the present search.
    pub(super) samples: Mutex<Samples>,
    root: CachePadded<Node>,
    /// Outside the arena, so that there is always room for them.
    root_children: Chunk,
    chunks: Box<[OnceLock<Chunk>]>,
    used: CachePadded<AtomicUsize>,
    is_full: AtomicBool,
}

/// Where `count` siblings go if `used` nodes are taken. They never straddle two chunks.
fn place(used: usize, count: usize) -> usize {
    if used % CHUNK + count > CHUNK { used.next_multiple_of(CHUNK) } else { used }
}

impl Arena {
    pub fn new(bytes: usize) -> Arena {
        let chunks = (bytes / BYTES_PER_NODE).clamp(CHUNK, u32::MAX as usize) / CHUNK;
        Arena {
            samples: Mutex::default(),
            root: CachePadded::default(),
            root_children: Chunk::default(),
            chunks: repeat_with(OnceLock::new).take(chunks).collect(),
            used: CachePadded::default(),
            is_full: AtomicBool::new(false),
        }
    }

    pub fn root(&self) -> &Node {
        &self.root
    }

    pub fn root_children(&self) -> Children<'_> {
        self.root_children.slice(0, self.root_children.nodes.len())
    }

    pub fn children(&self, node: &Node) -> Option<Children<'_>> {
        node.span().map(|span| self.at(span))
    }

    fn at(&self, Span { first, count }: Span) -> Children<'_> {
        let chunk = self.chunks[first as usize / CHUNK].get_or_init(|| Chunk::new(CHUNK));
        chunk.slice(first as usize % CHUNK, count as usize)
    }

    pub fn has_run_out(&self) -> bool {
        self.is_full.load(Relaxed)
    }

    /// Gives a claimed leaf its children, or leaves it a leaf if there is no room.
    pub fn expand(&self, leaf: &Node, offers: &[Offer]) {
        let end = |used| {
            Some(place(used, offers.len()) + offers.len()).filter(|&end| end <= self.chunks.len() * CHUNK)
        };
        let taken = self.used.fetch_update(Relaxed, Relaxed, end).ok();
        let span =
            taken.map(|used| Span { first: place(used, offers.len()) as u32, count: offers.len() as u32 });
        match span {
            Some(span) => self.at(span).reset(offers),
            None => self.is_full.store(true, Relaxed),
        }
        leaf.publish(span);
    }

    /// Gives the root these children, which keep what was known about the same moves.
    pub fn expand_root(&mut self, offers: &[Offer]) {
        let chunk = Chunk::new(offers.len());
        let new = chunk.slice(0, offers.len());
        let old = self.children(&self.root).unwrap_or(self.root_children());
        new.reset(offers);
        for (index, offer) in offers.iter().enumerate() {
            if let Some(old_index) = old.position(offer.mv) {
                new.take_over(index, old, old_index);
            }
        }
        self.root_children = chunk;
        self.root.publish(None);
    }

    pub fn clear(&mut self) {
        self.root = CachePadded::default();
        self.root_children = Chunk::default();
        self.used = CachePadded::default();
        self.is_full = AtomicBool::new(false);
    }

    /// Makes the node after these moves the root.
    pub fn descend(&mut self, moves: &[Move]) {
        for &mv in moves {
            let children = self.children(&self.root).unwrap_or(self.root_children());
            let Some(index) = children.position(mv) else { return self.clear() };
            self.root.take_over(&children.nodes[index]);
            self.root_children = Chunk::default();
        }
    }

    pub fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    pub fn compact(&mut self) {
        let mut kept = self.spans_to_keep();
        kept.sort_unstable();
        let mut used = 0;
        let mut moved = Vec::with_capacity(kept.len());
        for old in &kept {
            let first = place(used, old.count as usize);
            used = first + old.count as usize;
            moved.push(Span { first: first as u32, ..*old });
        }
        let relink = |node: &Node| {
            node.publish(
                node.span().and_then(|span| kept.binary_search(&span).ok()).map(|index| moved[index]),
            );
        };
        for node in &self.root_children.nodes {
            relink(node);
        }
        // Everything moves towards the front, so copying in order overwrites nothing still needed.
        for (&old, &new) in zip(&kept, &moved) {
            let old = self.at(old);
            let new = self.at(new);
            for (index, (source, target)) in zip(old.nodes, new.nodes).enumerate() {
                if !std::ptr::eq(source, target) {
                    target.reset(source.offer());
                    new.take_over(index, old, index);
                }
                relink(target);
            }
        }
        self.used = CachePadded::new(used.into());
        self.is_full = false.into();
    }

    /// The children of the most visited nodes, as many as fit.
    fn spans_to_keep(&self) -> Vec<Span> {
        let expanded = |node: &Node| node.span().map(|span| (node.visits(), span));
        let mut frontier: BinaryHeap<_> = self.root_children.nodes.iter().filter_map(expanded).collect();
        let mut kept = Vec::new();
        let mut room = self.chunks.len() * CHUNK / PRUNED_TO;
        while let Some((_, span)) = frontier.pop()
            && let Some(left) = room.checked_sub(span.count as usize)
        {
            room = left;
            kept.push(span);
            frontier.extend(self.at(span).nodes.iter().filter_map(expanded));
        }
        kept
    }
}
