//! iRCCE's return codes, one call at a time.

use crate::support::Lab;

#[test]
fn the_dialogue_goes_as_on_the_original() {
    Lab::new(include_str!("programs/ircce_codes.c"))
        .always_prints(include_str!("programs/ircce_codes.out"));
}
