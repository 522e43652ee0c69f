//! What a core has looked at since it last changed anything.

use crate::machine::SharedMemory;
use crate::trace::{EventKind, Site};

/// More distinct reads than this are a scan, not a polling loop.
const MAX_POLLS: usize = 192;

/// Shared bytes, and what they held when the core read them.
#[derive(Clone, Copy, Debug)]
pub struct Watch {
    pub region: usize,
    pub address: usize,
    pub len: usize,
    pub mask: u64,
    pub seen: u64,
    /// The value came from the core's cache, so a write elsewhere will not change it.
    pub cached: bool,
}

impl Watch {
    /// The word at `address`, as it is now.
    pub fn word(memory: &SharedMemory, region: usize, address: usize) -> Self {
        Self::seeing(memory.load(address).into(), region, address, 4)
    }

    pub fn bytes(memory: &SharedMemory, region: usize, address: usize, len: usize) -> Self {
        Self::seeing(memory.load_bytes(address, len), region, address, len)
    }

    fn seeing(seen: u64, region: usize, address: usize, len: usize) -> Self {
        Watch {
            region,
            address,
            len,
            mask: u64::MAX,
            seen,
            cached: false,
        }
    }

    /// The first eight bytes at most.
    pub fn value_of(bytes: &[u8]) -> u64 {
        bytes
            .iter()
            .take(8)
            .rfold(0, |value, &byte| value << 8 | u64::from(byte))
    }

    pub fn value_in(&self, memory: &SharedMemory) -> u64 {
        memory.load_bytes(self.address, self.len) & self.mask
    }
}

pub(super) struct Polled {
    pub site: Site,
    /// Absent for a poll that is not shown.
    pub event: Option<EventKind>,
    pub watch: Option<Watch>,
    /// The number of the latest lap that has made this poll.
    made_in: u64,
    /// The same for reading the shared bytes, and not only a cached copy.
    fetched_in: Option<u64>,
}

#[derive(Default)]
pub(super) struct Polls {
    polled: Vec<Polled>,
    /// Counts what the core has changed.
    pub progress: u64,
    /// Whether a poll was vain since the program last ran.
    repeated: bool,
    counts_as_vain: bool,
    /// Vain polls since the core last learnt or changed anything.
    vain: u64,
    recent: bool,
    /// Whether the program has read the clock since this was last asked.
    timed: bool,
    pub clock_reads: u64,
    /// Brent's cycle finding: one state of the program, replaced after twice as many laps each time.
    mark: Option<u64>,
    laps: u64,
    /// Laps are numbered as they begin. The present one includes those inside it, from `lap_start` on.
    latest_lap: u64,
    pub lap_start: u64,
    /// Why the present call cannot finish, if the library knows.
    pub hint: Option<&'static str>,
}

impl Polls {
    #[inline]
    pub fn note_progress(&mut self) {
        self.polled.clear();
        self.progress += 1;
        self.start_over();
    }

    #[inline]
    fn start_over(&mut self) {
        (self.repeated, self.counts_as_vain, self.vain) = (false, false, 0);
        self.forget_mark();
    }

    #[inline]
    pub fn forget_mark(&mut self) {
        (self.mark, self.laps) = (None, 0);
    }

    pub fn note_clock_read(&mut self) {
        self.timed = true;
        self.clock_reads += 1;
        self.forget_mark();
    }

    pub fn take_timed(&mut self) -> bool {
        std::mem::take(&mut self.timed)
    }

    /// Notes a poll, and says whether its answer differs from last time.
    pub fn is_news(&mut self, site: Site, event: Option<EventKind>, watch: Option<Watch>) -> bool {
        let made_in = self.latest_lap;
        let fetched_in = watch.filter(|watch| !watch.cached).map(|_| made_in);
        let new = Polled {
            site,
            event,
            watch,
            made_in,
            fetched_in,
        };
        let place = |watch: Watch| (watch.address, watch.len, watch.mask, watch.cached);
        let earlier = self.polled.iter().position(|old| {
            old.site == site
                && old.watch.map(place) == watch.map(place)
                && (watch.is_some() || old.event == event)
        });
        match earlier.map(|index| &mut self.polled[index]) {
            Some(old) if old.event == event && old.seen() == new.seen() => {
                old.made_in = made_in;
                old.fetched_in = fetched_in.or(old.fetched_in);
                self.repeated = true;
                return false;
            }
            Some(old) => *old = new,
            None => {
                if self.polled.len() == MAX_POLLS {
                    self.note_progress();
                }
                self.polled.push(new);
            }
        }
        self.start_over();
        true
    }

    pub fn count_vain(&mut self) {
        self.counts_as_vain = true;
    }

    /// If the program has just repeated a poll: its count of vain polls, where this one adds to it.
    pub fn take_repeat(&mut self) -> Option<Option<u64>> {
        let counts = std::mem::take(&mut self.counts_as_vain);
        std::mem::take(&mut self.repeated).then(|| {
            self.recent |= counts;
            self.vain += u64::from(counts);
            counts.then_some(self.vain)
        })
    }

    /// Whether there was a vain poll since this was last asked.
    pub fn take_recent(&mut self) -> bool {
        std::mem::take(&mut self.recent)
    }

    /// Whether the program is back in a state that it has been in, having learnt nothing.
    pub fn closes_cycle(&mut self, state: Option<u64>) -> bool {
        if state.is_some() && state == self.mark {
            return true;
        }
        self.laps += 1;
        if self.laps.is_power_of_two() {
            self.mark = state;
            self.begin_lap();
        }
        false
    }

    /// Gives the progress so far.
    pub fn begin_lap(&mut self) -> u64 {
        self.latest_lap += 1;
        self.lap_start = self.latest_lap;
        self.progress
    }

    /// The polls of the present lap, or all of them if it has only just begun.
    pub fn lap(&self) -> impl Iterator<Item = &Polled> {
        let in_lap = |polled: &Polled| polled.made_in >= self.lap_start;
        let begun = self.polled.iter().any(in_lap);
        let all = self.polled.iter();
        all.filter(move |polled| in_lap(polled) || !begun)
    }

    /// The bytes whose change would let the present lap turn out otherwise.
    pub fn watches(&self) -> impl Iterator<Item = Watch> {
        let fetched = self
            .polled
            .iter()
            .filter(|polled| polled.fetched_in >= Some(self.lap_start));
        fetched.filter_map(|polled| polled.watch)
    }
}

impl Polled {
    fn seen(&self) -> Option<u64> {
        self.watch.map(|watch| watch.seen)
    }
}
