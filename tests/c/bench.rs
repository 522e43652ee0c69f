//! A test bench: compiles a source and runs it under a host with a few probing functions.

use std::cell::{Cell, OnceCell, RefCell};
use std::pin::pin;
use std::rc::Rc;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use underpass::c::{
    Backing, Diagnostic, Environment, Host, LoanId, Pointer, Process, Program, Registers, Scope,
    SourceFile, Storage, Stream, System, Trap, compile,
};
use underpass::machine::folder::{Bytes as Data, Folder, FolderLayout};
use underpass::machine::{Plan, SharedMemory};
use underpass::trace::Rank;

pub const DEVICE: u32 = 0x8000_0000;

const PROBE_H: &str = "\
typedef struct { int a; double b; } pair;
int probe_mark(int *flag);
void probe_look(void);
void probe_name(const void *at);
int probe_lend(void *at, unsigned long len, int readable);
void probe_release(int loan);
void *probe_device(int offset, int len);
void probe_unmap(void *device);
long probe_call(void *function, long argument);
double probe_pair(pair value);
";

/// The learner's headers, beside `probe.h`.
struct Files<'a>(&'a [SourceFile]);

impl Environment for Files<'_> {
    fn library_header(&self, name: &str) -> Option<&'static str> {
        (name == "probe.h").then_some(PROBE_H)
    }

    fn user_header(&self, name: &str, _from: &str) -> Option<SourceFile> {
        self.0.iter().find(|file| file.name == name).cloned()
    }

    fn provides(&self, function: &str) -> bool {
        function.starts_with("probe_")
    }
}

/// Every file that does not end in `.h` is a unit.
pub fn build_files(files: &[(&str, &str)]) -> Result<Program, Vec<Diagnostic>> {
    let files = files.iter().map(|&(name, text)| SourceFile {
        name: name.to_owned(),
        text: text.to_owned(),
    });
    let (headers, units): (Vec<_>, Vec<_>) = files.partition(|file| file.name.ends_with(".h"));
    compile(
        &units,
        &[("GIVEN".to_owned(), "7".to_owned())],
        &Files(&headers),
    )
}

pub fn build(source: &str) -> Result<Program, Vec<Diagnostic>> {
    build_files(&[("main.c", source)])
}

#[derive(Clone)]
struct Bytes(Rc<RefCell<Vec<u8>>>);

impl Backing for Bytes {
    fn store(&self, address: u32, len: usize, value: u64) {
        self.write(address, &value.to_le_bytes()[..len]);
    }

    fn load(&self, address: u32, len: usize) -> u64 {
        let mut raw = [0; 8];
        self.read(address, &mut raw[..len]);
        u64::from_le_bytes(raw)
    }

    fn read(&self, address: u32, into: &mut [u8]) {
        into.copy_from_slice(&self.0.borrow()[(address & !DEVICE) as usize..][..into.len()]);
    }

    fn write(&self, address: u32, bytes: &[u8]) {
        self.0.borrow_mut()[(address & !DEVICE) as usize..][..bytes.len()].copy_from_slice(bytes);
    }
}

/// What the host has seen.
#[derive(Default)]
pub struct Notes {
    pub out: String,
    pub err: String,
    pub accesses: Vec<String>,
    pub marks: Vec<Option<u64>>,
    pub marks_at_loads: Vec<Option<u64>>,
    pub scopes: Vec<Scope>,
    pub names: Vec<Option<String>>,
    pub ticks: u64,
    loans: Vec<LoanId>,
}

pub struct Bench {
    pub process: Process,
    pub notes: RefCell<Notes>,
    /// The run is abandoned after this many ticks.
    pub most_ticks: u64,
    pub system: System,
    folder: OnceCell<(FolderLayout, SharedMemory)>,
    program: Arc<Program>,
    device: Bytes,
    backing: Bytes,
    nanos: Cell<u64>,
}

impl Bench {
    /// Runs in `backed` bytes of outside memory, or in private memory if there are none.
    pub fn start(program: Program, backed: u32) -> Result<Bench, Trap> {
        let [device, backing] =
            [4096, backed as usize].map(|len| Bytes(Rc::new(RefCell::new(vec![0; len]))));
        let storage = match backed {
            0 => Storage::Private {
                heap_limit: 64 << 20,
            },
            end => Storage::Backed {
                backing: Box::new(backing.clone()),
                start: 0,
                end,
                name: "the store".to_owned(),
            },
        };
        let program = Arc::new(program);
        let process = Process::new(program.clone(), storage)?;
        Ok(Bench {
            process,
            notes: RefCell::default(),
            most_ticks: 100_000,
            system: System {
                rank: Rank(0),
                input: Data::default(),
                start_time: 1_700_000_000,
            },
            folder: OnceCell::new(),
            program,
            device,
            backing,
            nanos: Cell::new(0),
        })
    }

    pub fn new(source: &str, backed: u32) -> Bench {
        let program = build(source).unwrap_or_else(|errors| panic!("{}", errors[0].rendered));
        Bench::start(program, backed).unwrap()
    }

    /// `None` if the run was abandoned.
    pub fn try_run(&self) -> Option<Result<i32, Trap>> {
        let argv = ["program", "-v", "-n", "12", "last"].map(String::from);
        match pin!(self.process.run_main(self, &argv)).poll(&mut Context::from_waker(Waker::noop()))
        {
            Poll::Ready(outcome) => Some(outcome),
            Poll::Pending => None,
        }
    }

    pub fn run(&self) -> Result<i32, Trap> {
        self.try_run().expect("the program should end")
    }

    pub fn output(&self) -> String {
        let outcome = self.run();
        assert_eq!(outcome, Ok(0), "at line {}", self.process.site().line);
        self.notes.borrow().out.clone()
    }

    fn outside(&self, verb: &str, address: u32, len: usize, volatile: bool) -> &Bytes {
        let (place, bytes) = if address >= DEVICE {
            (format!("device+{}", address - DEVICE), &self.device)
        } else {
            ("store".to_owned(), &self.backing)
        };
        let volatile = if volatile { " volatile" } else { "" };
        self.notes
            .borrow_mut()
            .accesses
            .push(format!("{verb} {len} at {place}{volatile}"));
        bytes
    }
}

impl Host for Bench {
    async fn call(&self, import: usize, args: &[u64]) -> Result<u64, Trap> {
        let process = &self.process;
        match (self.program.imports()[import].as_str(), args) {
            ("probe_mark", &[flag]) => {
                let marks = &mut self.notes.borrow_mut().marks;
                marks.push(process.state_mark(Registers::All));
                process.write(Pointer(flag), &u32::from(marks.len() >= 6).to_le_bytes())?;
            }
            ("probe_look", []) => self.notes.borrow_mut().scopes = process.variables(),
            ("probe_name", &[at]) => self
                .notes
                .borrow_mut()
                .names
                .push(process.name_of(Pointer(at))),
            ("probe_lend", &[at, len, readable]) => {
                let loans = &mut self.notes.borrow_mut().loans;
                loans.push(process.lend(Pointer(at), len, readable != 0, "probe_lend"));
                return Ok(loans.len() as u64 - 1);
            }
            ("probe_release", &[loan]) => process.release(self.notes.borrow().loans[loan as usize]),
            ("probe_device", &[offset, len]) => {
                return Ok(process
                    .map_device(DEVICE + offset as u32, len as u32, "the device")
                    .0);
            }
            ("probe_unmap", &[device]) => process.unmap_device(Pointer(device)),
            ("probe_call", &[function, argument]) => {
                return process.call(self, Pointer(function), &[argument]).await;
            }
            ("probe_pair", &[pair]) => {
                let mut b = [0; 8];
                process.read(Pointer(pair).offset(8), &mut b)?;
                process.write(Pointer(pair), &[0; 16])?;
                return Ok(u64::from_le_bytes(b));
            }
            other => panic!("the prototypes allow no {other:?}"),
        }
        Ok(0)
    }

    async fn load(&self, address: u32, into: &mut [u8], volatile: bool) {
        self.notes
            .borrow_mut()
            .marks_at_loads
            .push(self.process.state_mark(Registers::All));
        self.outside("load", address, into.len(), volatile)
            .read(address, into);
    }

    async fn store(&self, address: u32, bytes: &[u8], volatile: bool) {
        self.outside("store", address, bytes.len(), volatile)
            .write(address, bytes);
    }

    async fn tick(&self) {
        self.notes.borrow_mut().ticks += 1;
        if self.notes.borrow().ticks >= self.most_ticks {
            std::future::pending::<()>().await;
        }
    }

    async fn print(&self, stream: Stream, bytes: &[u8]) {
        let notes = &mut *self.notes.borrow_mut();
        let text = if stream == Stream::Out {
            &mut notes.out
        } else {
            &mut notes.err
        };
        text.push_str(&String::from_utf8_lossy(bytes));
    }

    async fn with_folder<T>(&self, act: impl FnOnce(&Folder) -> T) -> T {
        assert!(self.program.uses_files());
        let (layout, memory) = self.folder.get_or_init(|| {
            let mut plan = Plan::default();
            (
                FolderLayout::plan(&mut plan, 16 << 20),
                SharedMemory::new(plan.bytes()),
            )
        });
        act(&layout.over(memory))
    }

    fn system(&self) -> &System {
        &self.system
    }

    fn now_nanos(&self) -> u64 {
        self.nanos.get()
    }

    async fn sleep(&self, nanos: u64) {
        self.nanos.set(self.nanos.get().saturating_add(nanos));
    }
}
