//! Where things lie in the drawing of the ring.

use std::fmt::Write;

use crate::analysis::cell::Stop;
use crate::trace::cell::PPE;
use crate::ui::drawing::Point;

pub const WIDTH: i32 = 376;
pub const HEIGHT: i32 = 186;
pub const BOX: Point = Point { x: 64, y: 46 };
pub const MIDDLE: Point = Point {
    x: WIDTH / 2,
    y: HEIGHT / 2,
};

const PITCH: i32 = 72;
const RADIUS: i32 = 32;
/// From the middle to a row of boxes.
const ROW: i32 = 65;
/// The ring's stops, counted clockwise from the memory controller. Two, for I/O, are not drawn.
const RAMPS: i32 = 12;
const COLUMNS: i32 = 5;

/// Even SPEs lie along the top and odd ones along the bottom, the lowest nearest to memory.
fn ramp(stop: Stop) -> i32 {
    match stop {
        Stop::Memory => 0,
        Stop::Core(PPE) => RAMPS - 1,
        Stop::Core(rank) => match i32::from(rank.0) - 1 {
            spe if spe % 2 == 0 => 1 + spe / 2,
            spe => RAMPS - 2 - spe / 2,
        },
    }
}

/// In line with a ramp, so far from the middle.
fn beside(ramp: i32, distance: i32) -> Point {
    let (column, side) = if ramp < COLUMNS {
        (ramp, -1)
    } else {
        (RAMPS - 1 - ramp, 1)
    };
    MIDDLE.moved((column - COLUMNS / 2) * PITCH, side * distance)
}

pub fn centre(stop: Stop) -> Point {
    beside(ramp(stop), ROW)
}

/// Where a stop's link leaves its box.
pub fn port(stop: Stop) -> Point {
    beside(ramp(stop), ROW - BOX.y / 2)
}

/// Where a label comes to rest: inside the ring, by its destination.
pub fn berth(stop: Stop, width: i32) -> Point {
    let point = beside(ramp(stop), RADIUS - 15);
    let reach = 2 * PITCH + 16 - width / 2;
    Point {
        x: point.x.clamp(MIDDLE.x - reach, MIDDLE.x + reach),
        ..point
    }
}

/// Goes on along the ring for `steps` ramps: clockwise, or anticlockwise if it is negative.
fn along(path: &mut String, mut at: i32, steps: i32, radius: i32) {
    let mut last = beside(at, radius);
    for _ in 0..steps.abs() {
        at = (at + steps.signum()).rem_euclid(RAMPS);
        if (COLUMNS..RAMPS - COLUMNS).contains(&at) {
            continue;
        }
        let next = beside(at, radius);
        let _ = match next.y == last.y {
            true => write!(path, "H{}", next.x),
            false => write!(
                path,
                "A{radius} {radius} 0 0 {} {} {}",
                i32::from(steps > 0),
                next.x,
                next.y
            ),
        };
        last = next;
    }
}

/// The whole ring, and the link of each stop to it.
pub fn bus(stops: impl Iterator<Item = Stop>) -> String {
    let start = beside(0, RADIUS);
    let mut path = format!("M{} {}", start.x, start.y);
    along(&mut path, 0, RAMPS, RADIUS);
    for stop in stops {
        let port = port(stop);
        let _ = write!(
            path,
            "M{} {}V{}",
            port.x,
            port.y,
            beside(ramp(stop), RADIUS).y
        );
    }
    path
}

/// A transfer goes the shorter way round. The path leaves the ring for `end`.
pub fn route(from: Stop, to: Stop, end: Point) -> String {
    let (start, first) = (port(from), ramp(from));
    let mut path = format!("M{} {}V{}", start.x, start.y, beside(first, RADIUS).y);
    let clockwise = (ramp(to) - first).rem_euclid(RAMPS);
    along(
        &mut path,
        first,
        if clockwise > RAMPS / 2 {
            clockwise - RAMPS
        } else {
            clockwise
        },
        RADIUS,
    );
    let _ = write!(path, "L{} {}", end.x, end.y);
    path
}
