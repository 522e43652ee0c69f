//! Runs the interpreter, and awaits the host whenever it pauses.

use super::call_stack::CallStack;
use super::interpreter::{self, Pause, bad_function};
use super::memory::Role;
use super::process::TICK;
use super::{Host, Pointer, Process, Trap};
use crate::c::bytecode::Body;
use crate::c::{libc, limits};

/// A callback's call stack, which is free again when this is dropped.
struct Borrowed<'a>(&'a Process, usize);

impl Drop for Borrowed<'_> {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.0.stacks.borrow_mut()[self.1].clear(&mut self.0.memory.borrow_mut());
        }
    }
}

impl Process {
    /// Gives the exit status, whether `main` returns it or `exit` is called.
    pub async fn run_main<H: Host>(&self, host: &H, argv: &[String]) -> Result<i32, Trap> {
        let mut outcome = async {
            self.start_main(argv)?;
            self.finish(host, 0, self.resume(0)?)
                .await
                .map(|status| status as i32)
        }
        .await;
        loop {
            let status = self.exit_status.take().map_or(outcome, Ok)?;
            let Some(handler) = self.library.borrow_mut().at_exit.pop() else {
                return libc::shut_down(self, host).await.map(|()| status);
            };
            outcome = self.call(host, handler, &[]).await.map(|_| status);
        }
    }

    fn start_main(&self, argv: &[String]) -> Result<(), Trap> {
        let memory = &mut *self.memory.borrow_mut();
        let mut place = |bytes: &[u8], align| {
            let pointer = memory.push(0, bytes.len() as u64, align, Role::CommandLine)?;
            memory.write(pointer, bytes).map(|()| pointer)
        };
        let mut table = Vec::new();
        for argument in argv {
            table.extend(
                place(&[argument.as_bytes(), b"\0"].concat(), 1)?
                    .0
                    .to_le_bytes(),
            );
        }
        let no_environment = table.len() as i64;
        table.extend([0; 8]);
        let table = place(&table, 8)?;
        let Body::Code(code) = &self.program.functions[self.program.main as usize].body else {
            unreachable!("linking needs a `main` in C");
        };
        let stack = &mut self.stacks.borrow_mut()[0];
        memory.site = code.site;
        stack.start(
            memory,
            self.program.main,
            code,
            &[argv.len() as u64, table.0, table.offset(no_environment).0],
        )
    }

    /// Calls a C function pointer on a call stack of its own, also from inside [`Host::call`].
    pub async fn call<H: Host>(
        &self,
        host: &H,
        function: Pointer,
        args: &[u64],
    ) -> Result<u64, Trap> {
        let function = self
            .program
            .function_at(function.0)
            .ok_or_else(|| bad_function(function.0))?;
        let Body::Code(code) = &self.program.functions[function as usize].body else {
            return Box::pin(self.call_outside(host, function, &mut args.to_vec())).await;
        };
        let site = self.site();
        let stack = self.borrow_stack()?;
        self.stacks.borrow_mut()[stack.1].start(
            &mut self.memory.borrow_mut(),
            function,
            code,
            args,
        )?;
        let result = match self.resume(stack.1)? {
            Pause::Returned(result) => result,
            pause => Box::pin(self.finish(host, stack.1, pause)).await?,
        };
        self.memory.borrow_mut().site = site;
        Ok(result)
    }

    fn borrow_stack(&self) -> Result<Borrowed<'_>, Trap> {
        let mut stacks = self.stacks.borrow_mut();
        let id = (1..stacks.len())
            .find(|&id| stacks[id].frames.is_empty())
            .unwrap_or(stacks.len());
        if id == limits::CALL_STACKS {
            return Err(Trap::Limit(format!(
                "callbacks are nested deeper than the limit of {}",
                limits::CALL_STACKS - 1
            )));
        } else if id == stacks.len() {
            stacks.push(CallStack::new(id));
        }
        Ok(Borrowed(self, id))
    }

    fn resume(&self, stack: usize) -> Result<Pause, Trap> {
        let (memory, stack) = (
            &mut *self.memory.borrow_mut(),
            &mut self.stacks.borrow_mut()[stack],
        );
        let mut fuel = self.fuel.get();
        let pause = interpreter::run(&self.program, memory, stack, &mut fuel);
        self.count_instructions((self.fuel.get() - fuel) as u64);
        stack.is_between_instructions = matches!(pause, Ok(Pause::OutOfFuel));
        memory.site = stack.site(&self.program).unwrap_or(memory.site);
        pause
    }

    /// Serves `pause` and every later one, until the stack's outermost function returns.
    async fn finish<H: Host>(&self, host: &H, stack: usize, mut pause: Pause) -> Result<u64, Trap> {
        let set = |register: usize, value: u64| {
            self.stacks.borrow_mut()[stack].registers[register] = value
        };
        let mut arguments = Vec::new();
        loop {
            match pause {
                Pause::Returned(result) => return Ok(result),
                Pause::OutOfFuel => self.tick_if_due(host).await,
                Pause::Load {
                    from,
                    scalar,
                    volatile,
                    result,
                } => {
                    let mut raw = [0; 8];
                    self.load(host, from, &mut raw[..scalar.size()], volatile)
                        .await?;
                    set(result, scalar.decode(u64::from_le_bytes(raw)));
                }
                Pause::Store {
                    to,
                    scalar,
                    volatile,
                    value,
                } => {
                    self.store(host, to, &scalar.encode(value)[..scalar.size()], volatile)
                        .await?;
                }
                Pause::Copy { to, from, size } => self.copy(host, to, from, size.into()).await?,
                Pause::Clear { to, size } => self.fill(host, to, 0, size.into()).await?,
                Pause::Call {
                    function,
                    first,
                    count,
                } => {
                    arguments.clear();
                    arguments.extend_from_slice(
                        &self.stacks.borrow()[stack].registers[first..first + count],
                    );
                    set(
                        first,
                        self.call_outside(host, function, &mut arguments).await?,
                    );
                }
            }
            if let Some(status) = self.exit_status.get() {
                return Err(self.exit(status));
            }
            pause = self.resume(stack)?;
        }
    }

    pub(in crate::c) async fn tick_if_due<H: Host>(&self, host: &H) {
        while self.fuel.get() <= 0 {
            self.fuel.set(self.fuel.get() + TICK);
            Box::pin(host.tick()).await;
        }
    }

    /// Records the status for [`Self::run_main`], and gives the trap that unwinds to it.
    pub(in crate::c) fn exit(&self, status: i32) -> Trap {
        self.exit_status.set(Some(status));
        Trap::Failed(format!("the program called exit({status})"))
    }

    async fn call_outside<H: Host>(
        &self,
        host: &H,
        function: u32,
        arguments: &mut Vec<u64>,
    ) -> Result<u64, Trap> {
        let function = &self.program.functions[function as usize];
        match function.body {
            Body::Host {
                import,
                parameters,
                variadic,
            } => {
                arguments.resize(
                    if variadic {
                        parameters.max(arguments.len())
                    } else {
                        parameters
                    },
                    0,
                );
                host.call(import, arguments).await
            }
            Body::Library(library) => libc::call(self, host, library, arguments).await,
            Body::Pure(compute) => {
                arguments.resize(2, 0);
                Ok(compute(arguments[0], arguments[1]))
            }
            Body::Code(_) | Body::Missing => Err(Trap::Unsupported(format!(
                "the lab does not support `{}`",
                function.name
            ))),
        }
    }
}
