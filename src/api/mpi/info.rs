//! Info objects. They keep what they are given, and no call takes a hint from them.

use std::cell::RefCell;
use std::rc::Rc;

use super::call::Call;
use super::function::functions;
use super::handles::Object;
use crate::stack::mpi::{Class, Result};

functions! {
    MPI_Info_create: AnyTime(|call| call.create(0, Some(Info::default())));
    MPI_Info_dup: AnyTime(|call| call.create(1, Some(Info::clone(&*call.object(0)?))));
    MPI_Info_free: AnyTime(|call| call.free::<Info>(0).map(drop));
    MPI_Info_set: AnyTime(set);
    MPI_Info_delete: AnyTime(delete);
    MPI_Info_get: AnyTime(get);
    MPI_Info_get_valuelen: AnyTime(get_valuelen);
    MPI_Info_get_nkeys: AnyTime(|call| call.give_number(1, call.object::<Info>(0)?.0.borrow().len()));
    MPI_Info_get_nthkey: AnyTime(get_nthkey);
}

const MAX_KEY: usize = 255;
const MAX_VALUE: usize = 1024;

/// Keys and values, oldest first.
#[derive(Clone, Default)]
pub struct Info(RefCell<Vec<(Vec<u8>, Vec<u8>)>>);

impl Call<'_> {
    pub fn check_info(&self, at: usize) -> Result {
        if self.int(at) == Info::SORT.null() {
            Ok(())
        } else {
            self.object::<Info>(at).map(drop)
        }
    }
}

fn text(call: &Call, class: Class, at: usize, most: usize) -> Result<Vec<u8>> {
    let text = call.text(at, most + 1)?;
    if text.len() > most {
        Err(call.refuse(class, at, &format!("is longer than {most} bytes.")))
    } else {
        Ok(text)
    }
}

/// From the arguments (info, key): both, and where the key is.
fn find(call: &Call) -> Result<(Rc<Info>, Vec<u8>, Option<usize>)> {
    let (info, key) = (
        call.object::<Info>(0)?,
        text(call, Class::InfoKey, 1, MAX_KEY)?,
    );
    let index = info.0.borrow().iter().position(|(other, _)| *other == key);
    call.core.count_work(info.0.borrow().len() as u64);
    Ok((info, key, index))
}

fn set(call: &Call) -> Result {
    let ((info, key, index), value) = (find(call)?, text(call, Class::InfoValue, 2, MAX_VALUE)?);
    let mut entries = info.0.borrow_mut();
    match index {
        Some(index) => entries[index].1 = value,
        None => entries.push((key, value)),
    }
    Ok(())
}

fn delete(call: &Call) -> Result {
    let (info, _, index) = find(call)?;
    info.0.borrow_mut().remove(
        index.ok_or_else(|| call.refuse(Class::InfoNokey, 1, "is not in the info object."))?,
    );
    Ok(())
}

/// Also sets the flag, which is the last argument.
fn value(call: &Call) -> Result<Option<Vec<u8>>> {
    let (info, _, index) = find(call)?;
    call.give_flag(call.last(), index.is_some())?;
    Ok(index.map(|index| info.0.borrow()[index].1.clone()))
}

fn get(call: &Call) -> Result {
    let room = call.count(2)?;
    value(call)?.map_or(Ok(()), |value| {
        call.give_text(3, &value[..value.len().min(room)])
    })
}

fn get_valuelen(call: &Call) -> Result {
    value(call)?.map_or(Ok(()), |value| call.give_number(2, value.len()))
}

fn get_nthkey(call: &Call) -> Result {
    let info = call.object::<Info>(0)?;
    let entries = info.0.borrow();
    let missing = || {
        call.refuse(
            Class::Arg,
            1,
            &format!("is {}, but there are {} keys.", call.int(1), entries.len()),
        )
    };
    call.give_text(2, &entries.get(call.int(1) as usize).ok_or_else(missing)?.0)
}
