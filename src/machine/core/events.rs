//! How a core writes the log.

use std::panic::Location;

use super::{Caller, Core, Watch};
use crate::machine::Address;
use crate::trace::{Event, EventKind, Flag, Name, Time, Turn};

/// The library call that the program is in.
#[derive(Clone, Copy)]
pub(super) struct Call {
    pub(super) function: &'static str,
    /// Whether it makes no events of its own unless something happens inside it.
    quiet: bool,
    entered: (Time, Turn),
}

/// A call that is set aside, and whether it was shown.
pub struct SuspendedCall(Option<Call>, bool);

/// Looks at the core just as it emits a chosen event.
pub(super) struct Probe {
    events_to_go: usize,
    look: Box<dyn FnOnce()>,
}

impl Core {
    pub fn name(&self, text: &str) -> Name {
        self.log.borrow_mut().names.add(text)
    }

    /// The name of the program's variable at `address`, if anyone will read it.
    pub fn name_at(&self, address: Address, otherwise: &str) -> Option<Name> {
        self.is_observed
            .get()
            .then(|| self.name(self.guest.name_of(address).as_deref().unwrap_or(otherwise)))
    }

    /// Whether the inspector is about to look at this core.
    #[inline]
    pub fn is_probed(&self) -> bool {
        self.probe.borrow().is_some()
    }

    pub fn text_of(&self, name: Name) -> String {
        self.log.borrow().names.text(name).to_owned()
    }

    pub fn label(&self, flag: Flag) -> String {
        flag.label(&self.log.borrow().names)
    }

    /// Runs `look` as this core emits its event number `events`, counted from 1.
    pub fn probe_at(&self, events: usize, look: impl FnOnce() + 'static) {
        self.is_observed.set(true);
        self.probe.replace(Some(Probe {
            events_to_go: events,
            look: Box::new(look),
        }));
    }

    /// Sets the present call aside while the library runs a function of the program's.
    pub fn suspend_call(&self) -> SuspendedCall {
        SuspendedCall(self.call.take(), self.is_call_shown.get())
    }

    pub fn resume_call(&self, SuspendedCall(call, is_shown): SuspendedCall) {
        self.call.set(call);
        self.is_call_shown.set(is_shown);
    }

    pub fn enter_call(&self, function: &'static str, quiet: bool) {
        let entered = (self.clock(), self.turn.get());
        self.call.set(Some(Call {
            function,
            quiet,
            entered,
        }));
        self.is_call_shown.set(false);
        self.polls().hint = None;
        self.heed_polls(false);
    }

    /// A call that found nothing new, and says so with a `code` other than 0, was a vain poll.
    pub async fn leave_call(&self, code: Option<i32>) {
        let shown = self.is_call_shown.get();
        if let Some(Call {
            function, quiet, ..
        }) = self.call.get()
            && (shown || !quiet)
        {
            let event = EventKind::Return {
                function: self.log.borrow_mut().name_of_function(function),
                code,
            };
            let news = self.polls().is_news(self.guest.site(), Some(event), None);
            if shown || news {
                self.record(Location::caller(), event, Time::ZERO);
            } else if code != Some(0) {
                self.polls().count_vain();
            }
        }
        self.tame_polling().await;
        self.call.take();
    }

    /// Something happened that needs no access to the chip.
    #[track_caller]
    #[inline]
    pub fn emit(&self, kind: impl Into<EventKind>) {
        self.emit_access(Location::caller(), kind.into(), Time::ZERO);
    }

    /// Like [`Self::emit`], for what changes nothing: repeating it makes no further event.
    #[track_caller]
    pub fn emit_once(&self, kind: EventKind) {
        self.emit_poll(Location::caller(), kind, Time::ZERO, None);
    }

    /// An access has just completed, after `duration`.
    #[inline]
    pub(in crate::machine) fn emit_access(&self, caller: Caller, kind: EventKind, duration: Time) {
        self.note_progress();
        self.record(caller, kind, duration);
    }

    /// The core has changed something, so what it polled before may be worth polling again.
    #[inline]
    pub fn note_progress(&self) {
        self.has_progressed.set(true);
    }

    /// A poll that makes no event.
    pub(in crate::machine) fn watch(&self, watch: Watch) {
        self.polls().is_news(self.guest.site(), None, Some(watch));
    }

    /// A read has just completed. Says whether it told the core anything new.
    pub(in crate::machine) fn emit_poll(
        &self,
        caller: Caller,
        kind: EventKind,
        duration: Time,
        watch: Option<Watch>,
    ) -> bool {
        let news = self.polls().is_news(self.guest.site(), Some(kind), watch);
        if news {
            self.record(caller, kind, duration);
        }
        news
    }

    /// A message makes dozens of events, so one that nobody will see must cost next to nothing.
    #[inline]
    pub(super) fn record(&self, caller: Caller, kind: EventKind, duration: Time) {
        if self.is_observed.get() {
            self.show(caller, kind, duration);
        }
        self.is_call_shown.set(true);
    }

    #[inline(never)]
    fn show(&self, caller: Caller, kind: EventKind, duration: Time) {
        let unshown = self.call.get().filter(|_| !self.is_call_shown.get());
        if let Some(call) = unshown {
            let function = self.log.borrow_mut().name_of_function(call.function);
            self.append(
                Location::caller(),
                EventKind::Call { function },
                Time::ZERO,
                call.entered,
            );
        }
        self.append(caller, kind, duration, (self.clock(), self.turn.get()));
    }

    #[inline(always)]
    fn append(&self, caller: Caller, kind: EventKind, duration: Time, (time, turn): (Time, Turn)) {
        if self.log.borrow().is_recording() {
            let mut log = self.log.borrow_mut();
            let listing = log.listings.at(caller);
            log.record(Event {
                time,
                duration_ns: duration.short_nanos(),
                turn,
                core: self.rank,
                actor: self.actor.get(),
                site: self.guest.site(),
                listing,
                kind,
            });
        } else {
            self.is_observed.set(self.is_probed());
        }
        let due = self.probe.borrow_mut().take_if(|probe| {
            probe.events_to_go = probe.events_to_go.wrapping_sub(1);
            probe.events_to_go == 0
        });
        if let Some(probe) = due {
            (probe.look)();
        }
    }
}
