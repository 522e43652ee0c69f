use underpass::analysis::{Breakpoint, Happening, breaks};
use underpass::trace::Site;

use super::Shown;

fn stops(shown: &Shown, breakpoint: Breakpoint) -> Vec<String> {
    let positions = breaks(&shown.recording, &[breakpoint]).remove(0);
    positions.iter().map(|&at| shown.sentence(at)).collect()
}

fn line(line: u32) -> Breakpoint {
    Breakpoint::Line(Site { file: 0, line })
}

#[test]
fn a_line_stops_once_for_each_call_made_there() {
    let shown = Shown::program(
        2,
        "for (int i = 0; i < 3; i++)\nif (me == 0) RCCE_send(data, 20000, 1);\n\
         else RCCE_recv(data, 20000, 0);",
    );
    let sends = stops(&shown, line(6));
    assert_eq!(sends.len(), 3);
    assert!(sends.iter().all(|told| told.contains("RCCE_send")));
    assert_eq!(stops(&shown, line(5)), [""; 0]);
    assert_eq!(stops(&shown, Breakpoint::Kind(Happening::Receipt)).len(), 3);
    assert_eq!(
        stops(&shown, Breakpoint::Kind(Happening::MpbWrite)).len(),
        9
    );
}

#[test]
fn a_line_without_a_call_stops_at_its_own_accesses() {
    let shown = Shown::example("stale-line");
    let told = stops(&shown, line(20));
    assert_eq!(told.len(), 2, "{told:?}");
    assert!(told[1].contains("Later: 0"));
}
