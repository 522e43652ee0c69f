//! `qsort` and `bsearch`, which call back into C.

use super::Call;
use crate::c::labour;
use crate::c::vm::{Access, Host, Pointer, Trap};

async fn compare<H: Host>(
    call: &Call<'_, H>,
    function: Pointer,
    a: Pointer,
    b: Pointer,
) -> Result<i32, Trap> {
    call.process.count_instructions(8);
    call.process.count_labour(labour::OF_A_CALL);
    call.process.tick_if_due(call.host).await;
    Ok(call.process.call(call.host, function, &[a.0, b.0]).await? as i32)
}

/// A merge sort, so that equal elements keep their order as they do with glibc.
pub async fn sort<H: Host>(call: &Call<'_, H>) -> Result<(), Trap> {
    let (base, count, size, function) =
        (call.pointer(0), call.word(1), call.word(2), call.pointer(3));
    if count < 2 || size == 0 {
        return Ok(());
    }
    call.process
        .check(base, count.saturating_mul(size), Access::Write)?;
    let element = |index: u32| base.offset((u64::from(index) * size) as i64);
    let mut order: Vec<u32> = (0..count as u32).collect();
    let mut merged = Vec::with_capacity(order.len());
    let mut width = 1;
    while width < order.len() {
        for pair in order.chunks(2 * width) {
            let (mut left, mut right) = pair.split_at(width.min(pair.len()));
            while let (Some(&a), Some(&b)) = (left.first(), right.first()) {
                let side = if compare(call, function, element(a), element(b)).await? <= 0 {
                    &mut left
                } else {
                    &mut right
                };
                merged.push(side[0]);
                *side = &side[1..];
            }
            merged.extend(left.iter().chain(right));
        }
        std::mem::swap(&mut order, &mut merged);
        merged.clear();
        width *= 2;
    }
    let unsorted = call.load(base, count * size).await?;
    let mut sorted = Vec::with_capacity(unsorted.len());
    for index in order {
        sorted.extend_from_slice(&unsorted[index as usize * size as usize..][..size as usize]);
    }
    call.store(base, &sorted).await
}

pub async fn search<H: Host>(call: &Call<'_, H>) -> Result<Pointer, Trap> {
    let (mut low, mut high) = (0u64, call.word(2));
    while low < high {
        let middle = low.midpoint(high);
        let element = call
            .pointer(1)
            .offset(middle.wrapping_mul(call.word(3)) as i64);
        match compare(call, call.pointer(4), call.pointer(0), element).await? {
            0 => return Ok(element),
            ..0 => high = middle,
            _ => low = middle + 1,
        }
    }
    Ok(Pointer::NULL)
}
