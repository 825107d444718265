//! Goes through lists of things and of places.

use smallvec::SmallVec;

use super::machine::Think;
use super::meter::Meter;
use super::{Word, maths};
use crate::program::{Fold, List, ListId, Node, NodeId, Places, Source};
use crate::{Effect, SenseId, Senses, Value, limits};

/// The compiler has seen to it that every list of places fits, so gathering one allocates nothing.
pub(super) type Gathered = SmallVec<[Word; limits::JOINED_PLACES]>;

/// The numbers or the points that a `sum` or a `mean` has added up. A number is kept as an x.
#[derive(Default)]
struct Total {
    sum: [f64; 2],
    terms: u32,
    is_point: bool,
}

impl Total {
    /// An absent value is passed over.
    fn add(&mut self, term: Word) {
        let [x, y] = match term.value() {
            Value::Number(number) => [number, 0.0],
            Value::Point(point) => point,
            _ => return,
        };
        self.sum = [self.sum[0] + f64::from(x), self.sum[1] + f64::from(y)];
        self.terms += 1;
        self.is_point = term.number().is_none();
    }

    fn mean(&self) -> Word {
        let mean = self.sum.map(|axis| (axis / f64::from(self.terms)) as f32);
        if self.is_point { mean.into() } else { mean[0].into() }
    }
}

fn things_of<S: Senses + ?Sized>(senses: &S, list: SenseId) -> impl Iterator<Item = Word> {
    (0..).map_while(move |position| senses.listed(list, position)).map(Word::from)
}

impl<S: Senses + ?Sized, E: FnMut(Effect), M: Meter> Think<'_, S, E, M> {
    /// A fold that is no loop of instructions: a sum, a mean, or any fold of places.
    #[inline(never)]
    pub(super) fn fold(&mut self, fold: Fold, id: ListId) -> Word {
        let list = self.program.list(id);
        let mut places = Gathered::new();
        let items = self.items_of(list.source, &mut places);
        if let Fold::Sum(key) | Fold::Mean(key) = fold {
            let total = self.add_up(key, list.filter, items);
            return if let Fold::Sum(_) = fold { (total.sum[0] as f32).into() } else { total.mean() };
        }
        if M::IS_WATCHED && fold.key().is_some() && self.item == Word::ABSENT {
            return self.choose_place_in_view(fold, id, items);
        }
        self.search(fold, list.filter, items, |_, _| {})
    }

    /// Tests, counts or picks among items. `observer` is shown each with its key, which is absent if the filter stops it.
    pub(super) fn search(
        &mut self,
        fold: Fold,
        filter: Option<NodeId>,
        items: impl Iterator<Item = Word>,
        mut observer: impl FnMut(Word, Option<f32>),
    ) -> Word {
        let mut count = 0.0;
        let mut best: Option<(f32, Word)> = None;
        self.begin_list();
        for item in items {
            if !self.meter.afford(1) {
                break;
            }
            self.item = item;
            let kept = filter.is_none_or(|filter| self.word(filter).is_true());
            let key = match fold {
                Fold::Lowest(key) if kept => self.word(key).number(),
                Fold::Highest(key) if kept => self.word(key).number().map(|key| -key),
                _ => None,
            };
            observer(item, key);
            count += f32::from(kept);
            if kept && matches!(fold, Fold::Any) {
                break;
            }
            if let Some(key) = key
                && best.is_none_or(|(lowest, _)| key < lowest)
            {
                best = Some((key, item));
            }
        }
        self.end_list();
        match fold {
            Fold::Any => (count > 0.0).into(),
            Fold::Count => Word::from(count),
            _ => best.map(|(_, item)| item).into(),
        }
    }

    fn add_up(&mut self, key: NodeId, filter: Option<NodeId>, items: impl Iterator<Item = Word>) -> Total {
        let mut total = Total::default();
        for item in items {
            if self.passes(filter, item) {
                total.add(self.word_for(item, key));
            } else if self.meter.has_run_out() {
                break;
            }
        }
        total
    }

    pub(super) fn passes(&mut self, filter: Option<NodeId>, item: Word) -> bool {
        self.meter.afford(1) && filter.is_none_or(|filter| self.word_for(item, filter).is_true())
    }

    /// Works a node out for one item of a list.
    fn word_for(&mut self, item: Word, node: NodeId) -> Word {
        self.begin_list();
        self.item = item;
        let word = self.word(node);
        self.end_list();
        word
    }

    #[inline(always)]
    pub(super) fn begin_list(&mut self) {
        if self.item != Word::ABSENT {
            self.outer_items.push(self.item);
        }
    }

    #[inline(always)]
    pub(super) fn end_list(&mut self) {
        self.item = self.outer_items.pop().unwrap_or(Word::ABSENT);
    }

    /// `at(list, position)`. A position with a fraction is rounded down.
    #[inline(never)]
    pub(super) fn item_at(&mut self, list: List, position: NodeId) -> Word {
        let position = self.word(position).number().filter(|&position| position >= 0.0);
        let Some(position) = position else { return Word::ABSENT };
        let mut places = Gathered::new();
        let items = self.items_of(list.source, &mut places);
        items.filter(|&item| self.passes(list.filter, item)).nth(position as usize).into()
    }

    /// Adds the places of a list to the end of `places`.
    pub(super) fn gather(&mut self, list: NodeId, places: &mut Gathered) {
        if !self.meter.afford(1) {
            return;
        }
        match self.program.node(list) {
            Node::Places(source) => {
                let before = places.len();
                self.gather_from(source, places);
                if !matches!(source, Places::Join(..)) {
                    self.meter.spend(places.len() - before);
                }
            }
            Node::If(condition, then, other) => {
                let taken = if self.word(condition).is_true() { then } else { other };
                self.gather(taken, places);
            }
            Node::Outside { kept, hidden, value } => {
                self.outside(kept, hidden, |think| think.gather(value, places));
            }
            _ => places.extend(self.word(list).point().map(Word::from)),
        }
    }

    fn gather_from(&mut self, source: Places, places: &mut Gathered) {
        match source {
            Places::Sense(sense) => {
                let sensed = (0..limits::LISTED_PLACES)
                    .map_while(|position| self.senses.listed_place(sense, position));
                places.extend(sensed.map(Word::from).filter(|&place| place != Word::ABSENT));
            }
            Places::Variable { store, .. } => {
                places.extend(self.extras().places[usize::from(store)].iter().copied().map(Word::from));
            }
            Places::Join(front, back) => {
                self.gather(front, places);
                self.gather(back, places);
            }
            Places::Ring { centre, radius, count } => self.gather_ring(centre, radius, count, places),
            Places::Of(list) => self.gather_passing(self.program.list(list), places),
        }
    }

    /// The first place is in the direction of the x axis, and the others follow as `rotate` turns.
    fn gather_ring(&mut self, centre: NodeId, radius: NodeId, count: NodeId, places: &mut Gathered) {
        let Some(centre) = self.word(centre).point() else { return };
        let Some(radius) = self.word(radius).number() else { return };
        let Some(count) = self.word(count).number() else { return };
        let count = (count as usize).min(limits::LISTED_PLACES);
        for position in 0..count {
            let [x, y] = maths::heading(360.0 * position as f64 / count as f64);
            let place = Word::from([centre[0] + x * radius, centre[1] + y * radius]);
            if place != Word::ABSENT {
                places.push(place);
            }
        }
    }

    fn gather_passing(&mut self, list: List, places: &mut Gathered) {
        let senses = self.senses;
        let mut unfiltered = Gathered::new();
        let passing =
            self.items_of(list.source, &mut unfiltered).filter(|&item| self.passes(list.filter, item));
        match list.source {
            Source::Places(_) => places.extend(passing),
            Source::Things(_) => {
                let positions =
                    passing.map(|thing| Word::from(thing.thing().and_then(|thing| senses.position(thing))));
                places.extend(positions.filter(|&place| place != Word::ABSENT).take(limits::LISTED_PLACES));
            }
        }
    }

    /// Works something out with the items of some lists out of sight. See [`Node::Outside`].
    pub(super) fn outside<T>(&mut self, kept: u8, hidden: u8, work_out: impl FnOnce(&mut Self) -> T) -> T {
        // For a moment all the items are in one stack, so that some can be taken out of its middle.
        self.begin_list();
        let end = self.outer_items.len().saturating_sub(kept.into());
        let start = end.saturating_sub(hidden.into());
        let out_of_sight: SmallVec<[Word; 8]> = self.outer_items.drain(start..end).collect();
        self.end_list();
        let result = work_out(self);
        self.begin_list();
        self.outer_items.insert_from_slice(start, &out_of_sight);
        self.end_list();
        result
    }
}

impl<'a, S: Senses + ?Sized, E: FnMut(Effect), M: Meter> Think<'a, S, E, M> {
    /// The items of a list before its filter. Places are gathered into `room`, and things are read as they are needed.
    pub(super) fn items_of<'r>(
        &mut self,
        source: Source,
        room: &'r mut Gathered,
    ) -> impl Iterator<Item = Word> + use<'a, 'r, S, E, M> {
        let mut things = None;
        match source {
            Source::Things(sense) => things = Some(things_of(self.senses, sense)),
            Source::Places(places) => self.gather(places, room),
        }
        things.into_iter().flatten().chain(room.iter().copied())
    }
}
