//! Dates. The local time zone is UTC.

use std::fmt::Write;

use chrono::format::StrftimeItems;
use chrono::{DateTime, Datelike, NaiveDate, TimeDelta, Timelike, Utc};

use super::{Call, EOF, functions};
use crate::c::vm::{Host, Pointer, Trap};

functions! {
    gmtime gmtime_r localtime localtime_r mktime timegm asctime asctime_r ctime ctime_r strftime tzset
}

type Date = DateTime<Utc>;

pub async fn run<H: Host>(call: &Call<'_, H>, function: Function) -> Result<u64, Trap> {
    use Function::*;
    let date = match function {
        tzset => return Ok(0),
        strftime => from_fields(call, call.pointer(3)).await?,
        mktime | timegm | asctime | asctime_r => from_fields(call, call.pointer(0)).await?,
        _ => Date::from_timestamp(call.load_word(call.pointer(0), 8).await? as i64, 0),
    };
    let Some(date) = date else {
        return Ok(if matches!(function, mktime | timegm) {
            EOF
        } else {
            0
        });
    };
    let as_line = || format!("{}\n\0", date.format("%c")).into_bytes();
    let (to, bytes, result) = match function {
        gmtime | localtime => return Ok(call.result_buffer("gmtime", &fields(date)).await?.0),
        asctime | ctime => return Ok(call.result_buffer("asctime", &as_line()).await?.0),
        gmtime_r | localtime_r => (1, fields(date), call.word(1)),
        asctime_r | ctime_r => (1, as_line(), call.word(1)),
        strftime => {
            let format = String::from_utf8_lossy(&call.string(2).await?).into_owned();
            let items = StrftimeItems::new_lenient(&format);
            let mut text = String::new();
            write!(text, "{}\0", date.format_with_items(items)).map_err(|_| {
                Trap::Unsupported("the lab does not support this format of `strftime`".to_owned())
            })?;
            let length = text.len() as u64 - 1;
            call.process.count_instructions(4 * length);
            if length >= call.word(1) {
                return Ok(0);
            }
            (0, text.into_bytes(), length)
        }
        _ => (0, fields(date), date.timestamp() as u64),
    };
    call.store(call.pointer(to), &bytes).await.map(|()| result)
}

/// The date in a `struct tm`, whose fields may be out of range.
async fn from_fields<H: Host>(call: &Call<'_, H>, at: Pointer) -> Result<Option<Date>, Trap> {
    let bytes = call.load(at, 24).await?;
    let field = |index: usize| i64::from(i32::from_le_bytes(bytes.as_chunks().0[index]));
    let [second, minute, hour, day, month, year] = std::array::from_fn(field);
    let date = || {
        let year = i32::try_from(1900 + year + month.div_euclid(12)).ok()?;
        let first = NaiveDate::from_ymd_opt(year, month.rem_euclid(12) as u32 + 1, 1)?;
        let seconds = (((day - 1) * 24 + hour) * 60 + minute) * 60 + second;
        (first.and_hms_opt(0, 0, 0)?.and_utc()).checked_add_signed(TimeDelta::seconds(seconds))
    };
    Ok(date())
}

/// A `struct tm`, with no summer time and no offset.
fn fields(date: Date) -> Vec<u8> {
    let year = (date.year() - 1900) as u32;
    let weekday = date.weekday().num_days_from_sunday();
    let time = [date.second(), date.minute(), date.hour()];
    let day = [date.day(), date.month0(), year, weekday, date.ordinal0()];
    let words = time.into_iter().chain(day).chain([0; 6]);
    words.flat_map(u32::to_le_bytes).collect()
}
