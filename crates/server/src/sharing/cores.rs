//! Turns on the cores. A match that is cheap to play in real time needs none. Costly matches and all
//! fast-forwarding queue for them, and one core is always left to the cheap ones and to the sockets.

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

/// A room is judged by the middle cost of this many beats, so that one hitch does not send it to the queue.
const BEATS_JUDGED: usize = 9;
/// A turn is given for at least this long, so that handing turns on costs little.
const SHORTEST_TURN: Duration = Duration::from_millis(2);
/// A turn that has lasted this long is no longer counted. Its room may be waiting for a bot in a debugger.
const LONGEST_TURN: Duration = Duration::from_secs(1);

/// What a turn is for. The first kind goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    RealTime,
    FastForward,
}

/// A room's place in the queue. Among equal needs, the one that has waited longest for a turn goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    need: Need,
    last_turn: Option<Instant>,
    room: u32,
}

#[derive(Default)]
struct Queue {
    waiting: BTreeMap<Place, Thread>,
    /// By room, when each turn that is going on began.
    turns: BTreeMap<u32, Instant>,
}

pub(super) struct Cores {
    count: u32,
    open_rooms: AtomicU32,
    next_room: AtomicU32,
    queue: Mutex<Queue>,
}

/// One room's use of the cores.
pub struct CoreShare {
    cores: Arc<Cores>,
    room: u32,
    /// By need.
    last_turns: [Option<Instant>; 2],
    recent_costs: VecDeque<Duration>,
}

/// The right to work until a time. Dropping it hands it on.
pub struct Turn {
    pub until: Instant,
    cores: Arc<Cores>,
    room: u32,
}

impl Default for Cores {
    fn default() -> Self {
        Self::new(thread::available_parallelism().map_or(1, |count| count.get() as u32))
    }
}

impl Cores {
    fn new(count: u32) -> Self {
        Self { count, open_rooms: AtomicU32::new(0), next_room: AtomicU32::new(0), queue: Mutex::default() }
    }

    fn turns_at_once(&self) -> u32 {
        (self.count - 1).max(1)
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whose turn it is, if a core is free.
    fn next_in<'a>(&self, queue: &'a Queue) -> Option<(&'a Place, &'a Thread)> {
        let going_on = queue.turns.values().filter(|began| began.elapsed() < LONGEST_TURN).count();
        if going_on < self.turns_at_once() as usize { queue.waiting.first_key_value() } else { None }
    }

    fn wake_next_in(&self, queue: &Queue) {
        if let Some((_, thread)) = self.next_in(queue) {
            thread.unpark();
        }
    }
}

impl CoreShare {
    pub(super) fn new(cores: Arc<Cores>) -> Self {
        cores.open_rooms.fetch_add(1, Ordering::Relaxed);
        let room = cores.next_room.fetch_add(1, Ordering::Relaxed);
        Self { cores, room, last_turns: [None; 2], recent_costs: VecDeque::new() }
    }

    /// Notes what the real-time part of a beat took.
    pub fn note_cost(&mut self, cost: Duration) {
        if self.recent_costs.len() == BEATS_JUDGED {
            self.recent_costs.pop_front();
        }
        self.recent_costs.push_back(cost);
    }

    /// For a new match, whose cost is not known yet.
    pub fn forget_costs(&mut self) {
        self.recent_costs.clear();
    }

    /// Whether half of the cores could play every open room in real time, if each cost as much as this one.
    pub fn is_cheap(&self, beat: Duration) -> bool {
        let allowed = beat * self.cores.count / (2 * self.cores.open_rooms.load(Ordering::Relaxed));
        let costly_beats = self.recent_costs.iter().filter(|&&cost| cost > allowed).count();
        costly_beats <= BEATS_JUDGED / 2
    }

    /// Waits for a turn, but not past the deadline. The more rooms wait, the shorter the turn is.
    pub fn wait_for_turn(&mut self, need: Need, deadline: Instant) -> Option<Turn> {
        let cores = &self.cores;
        let place = Place { need, last_turn: self.last_turns[need as usize], room: self.room };
        let mut queue = cores.queue();
        queue.waiting.insert(place, thread::current());
        let is_granted = loop {
            if cores.next_in(&queue).is_some_and(|(next, _)| *next == place) {
                break true;
            }
            let Some(time_left) = deadline.checked_duration_since(Instant::now()) else { break false };
            drop(queue);
            thread::park_timeout(time_left);
            queue = cores.queue();
        };
        queue.waiting.remove(&place);
        let now = Instant::now();
        if is_granted {
            queue.turns.insert(self.room, now);
        }
        cores.wake_next_in(&queue);
        if !is_granted {
            return None;
        }
        self.last_turns[need as usize] = Some(now);
        let rivals = queue.waiting.len() as u32 / cores.turns_at_once();
        let length = (deadline.saturating_duration_since(now) / (1 + rivals)).max(SHORTEST_TURN);
        Some(Turn { until: deadline.min(now + length), cores: cores.clone(), room: self.room })
    }
}

impl Drop for CoreShare {
    fn drop(&mut self) {
        self.cores.open_rooms.fetch_sub(1, Ordering::Relaxed);
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        let mut queue = self.cores.queue();
        queue.turns.remove(&self.room);
        self.cores.wake_next_in(&queue);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BEAT: Duration = Duration::from_millis(32);

    fn rooms(cores: u32, count: usize) -> Vec<CoreShare> {
        let cores = Arc::new(Cores::new(cores));
        (0..count).map(|_| CoreShare::new(cores.clone())).collect()
    }

    /// A turn that does not run out, however slowly the test runs.
    fn lasting_turn(room: &mut CoreShare) -> Option<Turn> {
        let turn = room.wait_for_turn(Need::FastForward, Instant::now())?;
        room.cores.queue().turns.insert(room.room, Instant::now() + Duration::from_secs(3600));
        Some(turn)
    }

    #[test]
    fn one_core_is_never_given_away() {
        let turns: Vec<_> = rooms(4, 10).iter_mut().filter_map(lasting_turn).collect();
        assert_eq!(turns.len(), 3);
    }

    #[test]
    fn real_time_goes_before_fast_forward_that_has_waited_longer() {
        let mut rooms = rooms(2, 3);
        let cores = rooms[0].cores.clone();
        let turn = lasting_turn(&mut rooms[0]);
        let order = Mutex::new(Vec::new());
        thread::scope(|scope| {
            for (room, need) in rooms[1..].iter_mut().zip([Need::FastForward, Need::RealTime]) {
                let order = &order;
                let waiting_before = cores.queue().waiting.len();
                scope.spawn(move || {
                    let _turn = room.wait_for_turn(need, Instant::now() + Duration::from_secs(60)).unwrap();
                    order.lock().unwrap().push(need);
                });
                while cores.queue().waiting.len() == waiting_before {
                    thread::yield_now();
                }
            }
            drop(turn);
        });
        assert_eq!(order.into_inner().unwrap(), [Need::RealTime, Need::FastForward]);
    }

    #[test]
    fn a_room_is_cheap_while_most_of_its_beats_fit_its_share() {
        let mut rooms = rooms(2, 32);
        for milliseconds in [1, 500, 1, 500, 1, 500, 1, 500, 1] {
            rooms[0].note_cost(Duration::from_millis(milliseconds));
            rooms[1].note_cost(Duration::from_millis(2));
        }
        assert!(rooms[0].is_cheap(BEAT));
        assert!(!rooms[1].is_cheap(BEAT));
        rooms.truncate(16);
        assert!(rooms[1].is_cheap(BEAT));
    }
}
