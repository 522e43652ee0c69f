//! The PPE's choice between memcpy and DMA.

use super::{cell, events, numbers};
use crate::support::Lab;

const TRANSFERS: &str = "uint64_t ea = there(1);
    int sizes[] = {155, 156, 2209, 2210};
    for (int i = 0; me == 0 && i < 4; i++) { IMOC_get(b, ea, sizes[i]); IMOC_put(b, ea, sizes[i]); }";

fn methods(lab: &Lab) -> Vec<String> {
    let choices = events(&lab.clean(), "transfer_choice").into_iter();
    let own = choices.filter(|choice| choice["cargo"] == "data");
    own.map(|choice| choice["method"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn dma_starts_exactly_at_each_threshold() {
    let expected = [
        "memcpy", "memcpy", "dma", "memcpy", "dma", "memcpy", "dma", "dma",
    ];
    assert_eq!(methods(&cell(2, TRANSFERS)), expected);
    let moved = cell(2, TRANSFERS)
        .set("memcpy_get_threshold", "2210")
        .set("memcpy_put_threshold", "156");
    let expected = [
        "memcpy", "memcpy", "memcpy", "dma", "memcpy", "dma", "dma", "dma",
    ];
    assert_eq!(methods(&moved), expected);
}

#[test]
fn the_protocol_s_own_transfers_are_chosen_too_and_only_by_the_ppe() {
    let exchange = "if (me == 0) { MOC_Send(a, 64, MOC_BYTE, 1, 0, WORLD); MOC_Recv(a, 64, MOC_BYTE, 1, 0, WORLD, &status); }
        else { MOC_Recv(a, 64, MOC_BYTE, 0, 0, WORLD, &status); MOC_Send(a, 64, MOC_BYTE, 0, 0, WORLD); }";
    let always_dma = cell(2, exchange)
        .set("memcpy_get_threshold", "0")
        .set("memcpy_put_threshold", "0");
    let recording = always_dma.clean();
    let choices = events(&recording, "transfer_choice");
    let cargoes: Vec<_> = choices.iter().map(|choice| &choice["cargo"]).collect();
    assert_eq!(cargoes, ["queue", "envelope", "payload", "release"]);
    assert!(
        choices
            .iter()
            .all(|choice| choice["core"] == 0 && choice["method"] == "dma")
    );
    assert_eq!(events(&recording, "memcpy"), []);
}

#[test]
fn a_bad_threshold_is_slower_in_either_direction() {
    let time = |call: &str, size: u32, key: &str, threshold: &str| {
        let body = format!(
            "uint64_t ea = there(1); double start = MOC_Wtime();
             if (me == 0) {{ {call}(b, ea, {size}); printf(\"%g\", MOC_Wtime() - start); }}"
        );
        numbers(&cell(2, &body).set(key, threshold).clean())[0]
    };
    for (call, key, good) in [
        ("IMOC_get", "memcpy_get_threshold", "156"),
        ("IMOC_put", "memcpy_put_threshold", "2210"),
    ] {
        assert!(time(call, 16, key, "0") > 5.0 * time(call, 16, key, good));
        assert!(time(call, 16_384, key, "100000") > 4.0 * time(call, 16_384, key, good));
    }
}
