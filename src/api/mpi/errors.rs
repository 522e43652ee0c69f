//! Error handlers. The default one turns an error into a finding, and ends the run.

use std::rc::Rc;

use super::Stage;
use super::call::{Call, Callback};
use super::function::functions;
use super::handles::Object;
use crate::stack::mpi::{Class, Communicator, Error, Result};
use crate::trace::{Ending, FindingKind};

functions! {
    MPI_Comm_create_errhandler: Local(create);
    MPI_Comm_set_errhandler: Local(|call| set_handler(call, &*call.comm(0)?));
    MPI_Comm_get_errhandler: Local(|call| get_handler(call, &*call.comm(0)?));
    MPI_Comm_call_errhandler: Quiet(call_handler);
    MPI_Errhandler_free: Local(free);
    MPI_Error_class: AnyTime(|call| class(call, 0).and(call.give(1, call.int(0))));
    MPI_Error_string: AnyTime(|call| call.give_text_and_length(1, class(call, 0)?.map_or("No MPI error", Into::into)));
}

const FATAL: i32 = Handler::SORT.null() + 1;

#[derive(Clone)]
pub enum Handler {
    Fatal,
    Return,
    User(Callback),
}

/// Hands an error to its handler, and gives the code for the program.
pub async fn raise(
    call: &Call<'_>,
    Error {
        class,
        text,
        between,
    }: Error,
) -> i32 {
    let (library, core) = (call.library, call.core);
    let comm = call
        .subject
        .take()
        .unwrap_or_else(|| call.mpi.world.clone());
    let handler = comm
        .on_error
        .get()
        .filter(|_| library.stage.get() == Stage::Running);
    match handler
        .and_then(|handle| library.handles.get(handle))
        .map_or(Handler::Fatal, |handler| Handler::clone(&handler))
    {
        Handler::Return => {}
        Handler::User(function) => {
            let named = library
                .handles
                .all::<Communicator>()
                .find(|(_, other)| Rc::ptr_eq(other, &comm));
            let block = core.allocate(2 * size_of::<i32>());
            core.write_value(
                block,
                [
                    named.map_or(Communicator::SORT.null(), |(handle, _)| handle),
                    class as i32,
                ],
            );
            function
                .run(&[block.0, block.plus(size_of::<i32>()).0])
                .await;
            core.free(block);
        }
        Handler::Fatal => {
            let kind = if between.is_some() || class == Class::Truncate {
                FindingKind::Truncation
            } else {
                FindingKind::BadArgument
            };
            match between {
                Some((site, sender)) => core.report_at(site, kind, text, vec![sender]),
                None => core.report(
                    kind,
                    format!("In `{}` on rank {}, {text}", call.name, core.rank),
                    Vec::new(),
                ),
            }
            core.halt(Ending::Halted).await
        }
    }
    class as i32
}

/// Absent for `MPI_SUCCESS`.
fn class(call: &Call, at: usize) -> Result<Option<Class>> {
    match (call.int(at), Class::from_repr(call.int(at))) {
        (code, None) if code != 0 => Err(call.refuse(
            Class::Arg,
            at,
            &format!("is {code}, which is no error code."),
        )),
        (_, class) => Ok(class),
    }
}

fn create(call: &Call) -> Result {
    call.create(1, Some(Handler::User(call.callback(0)?)))
}

pub fn set_handler(call: &Call, comm: &Communicator) -> Result {
    call.object::<Handler>(1)?;
    comm.on_error.set(Some(call.int(1)));
    Ok(())
}

pub fn get_handler(call: &Call, comm: &Communicator) -> Result {
    call.give(1, comm.on_error.get().unwrap_or(FATAL))
}

async fn call_handler(call: &Call<'_>) -> Result {
    call.comm(0)?;
    let class = class(call, 1)?.unwrap_or(Class::Unknown);
    raise(
        call,
        *class.because(format!(
            "the program raises the error \"{}\".",
            <&str>::from(class)
        )),
    )
    .await;
    Ok(())
}

/// The handler itself stays, since communicators may still use it.
fn free(call: &Call) -> Result {
    call.look_up::<Handler>(0, call.read(0)?)?;
    call.create::<Handler>(0, None)
}
