//! The DMA engines and mailboxes.

use std::collections::BTreeSet;

use super::{cell, events, numbers};

#[test]
fn one_line_takes_under_100_ns() {
    let body = "uint64_t ea = there(2);
        if (me == 1) { mfc_write_tag_mask(1); double start = MOC_Wtime();
            mfc_get(b, ea, 128, 0, 0, 0); mfc_read_tag_status_all();
            printf(\"%g\", 1e9 * (MOC_Wtime() - start)); }";
    let recording = cell(3, body).clean();
    let done = events(&recording, "dma_done")
        .into_iter()
        .find(|event| event["cargo"] == "data");
    assert_eq!(done.unwrap()["duration_ns"], 95);
    assert!(
        numbers(&recording)[0] < 110.0,
        "with the calls: {}",
        recording.stdout()
    );
}

/// In GB/s, for each of `readers` SPEs that stream from SPE 0 at once.
fn bandwidths(readers: usize) -> Vec<f64> {
    let body = "uint64_t ea = there(1);
        if (me > 1) { while (MOC_Wtime() < 20e-6) {} double start = MOC_Wtime();
            for (int i = 0; i < 128; i++) mfc_get(b, ea, 16384, 0, 0, 0);
            await(0); printf(\"%g \", 128 * 16384 / (MOC_Wtime() - start) / 1e9); }";
    numbers(&cell(2 + readers, body).clean())
}

#[test]
fn queued_large_transfers_come_near_25_6_gb_a_second_which_readers_share() {
    assert!(
        (25.3..25.6).contains(&bandwidths(1)[0]),
        "{:?}",
        bandwidths(1)
    );
    let shared = bandwidths(4);
    assert!(
        shared.iter().all(|&each| (6.2..7.2).contains(&each)),
        "{shared:?}"
    );
}

#[test]
fn a_single_line_does_not_wait_behind_bulk_transfers() {
    let body = "uint64_t ea = there(0);
        if (me) { for (int i = 0; i < 8; i++) mfc_get(b, ea, 16384, 0, 0, 0);
            double start = MOC_Wtime(); mfc_get(a, ea, 128, 1, 0, 0); await(1);
            printf(\"%g\", 1e9 * (MOC_Wtime() - start)); await(0); }";
    assert!(numbers(&cell(2, body).clean())[0] < 220.0);
}

#[test]
fn a_queue_holds_16_commands_and_the_proxy_queue_8() {
    let body = "uint64_t ea = there(0);
        if (me) { for (int i = 0; i < 40; i++) mfc_get(b, ea, 16384, 0, 0, 0); await(0); }
        else { for (int i = 0; i < 40; i++) spe_mfcio_put(1, 1024, b, 16384, 0, 0, 0);
            spe_mfcio_tag_status_read(1, 1, SPE_TAG_ALL, NULL); }";
    let recording = cell(2, body).clean();
    let (issued, done) = (
        events(&recording, "dma_issued"),
        events(&recording, "dma_done"),
    );
    for (core, depth) in [(0, 8), (1, 16)] {
        let steps = |events: &[serde_json::Map<_, _>]| -> Vec<u64> {
            let own = events
                .iter()
                .filter(|event| event["core"] == core && event["cargo"] == "data");
            own.map(|event| event["step"].as_u64().unwrap()).collect()
        };
        let first_done = steps(&done)[0];
        assert_eq!(
            steps(&issued)
                .iter()
                .filter(|&&step| step < first_done)
                .count(),
            depth
        );
    }
}

/// The orders in which three commands, told apart by their sizes, were seen to complete.
fn completions(commands: [&str; 3], between: &str) -> BTreeSet<String> {
    let [first, second, third] = commands;
    let body = format!(
        "uint64_t ea = there(0); if (me) {{ {first}(b, ea, 16, 1, 0, 0); {between}; {second}(b + 128, ea, 32, 1, 0, 0);
         {third}(b + 256, ea, 48, 1, 0, 0); await(1); }}"
    );
    let mut lab = cell(2, &body);
    let mut order = |seed| {
        lab.job.order = underpass::run::Order::Seeded(seed);
        let done = events(&lab.clean(), "dma_done").into_iter();
        let own = done.filter(|event| event["cargo"] == "data" && event["bytes"] != 0);
        own.map(|event| (event["bytes"].as_u64().unwrap() / 16).to_string())
            .collect()
    };
    (0..150).map(&mut order).collect()
}

#[test]
fn commands_complete_in_every_order_that_fences_and_barriers_allow() {
    let orders = |list: &[&str]| list.iter().map(|&order| order.to_owned()).collect();
    assert_eq!(completions(["mfc_get"; 3], "").len(), 6);
    assert_eq!(
        completions(["mfc_get", "mfc_getf", "mfc_get"], ""),
        orders(&["123", "132", "312"])
    );
    assert_eq!(
        completions(["mfc_get", "mfc_getb", "mfc_get"], ""),
        orders(&["123", "132"])
    );
    assert_eq!(
        completions(["mfc_get"; 3], "mfc_barrier(7)"),
        orders(&["123", "132"])
    );
}

#[test]
fn bytes_move_only_at_completion() {
    let body = "a[0] = 7; uint64_t ea = there(0);
        if (me) { mfc_get(b, ea, 16, 0, 0, 0); int early = b[0]; await(0); printf(\"%d %d\", early, b[0]); }";
    assert_eq!(cell(2, body).run().stdout(), "0 7");
}

#[test]
fn a_list_gathers_and_scatters_and_stalls() {
    let body = "for (int i = 0; i < 256; i++) a[i] = i; uint64_t ea = there(0);
        if (me) { mfc_list_element_t list[3] = {{.size = 16, .eal = ea + 64}, {.notify = 1, .size = 4, .eal = ea + 4}, {0}};
            mfc_getl(b, ea, list, sizeof list, 3, 0, 0);
            printf(\"%d \", mfc_read_list_stall_status());
            list[2].size = 32; list[2].eal = ea + 32 * b[20];
            mfc_write_list_stall_ack(3); await(3);
            printf(\"%d %d %d \", b[0], b[20], b[63]);
            list[1].notify = 0; for (int i = 0; i < 3; i++) list[i].eal += 1024;
            mfc_putl(b, ea, list, sizeof list, 3, 0, 0); await(3); }
        MOC_Barrier(WORLD); if (!me) printf(\"%d %d %d\", a[1024 + 65], a[1024 + 7], a[1024 + 8]);";
    cell(2, body).always_prints("8 64 4 159 65 7 0");
}

#[test]
fn mailboxes_keep_order_and_hold_four_words_inwards() {
    let body = "uint32_t words[6] = {1, 2, 3, 4, 5, 6}, word;
        if (!me) printf(\"%d \", spe_in_mbox_write(1, words, 6, SPE_MBOX_ANY_NONBLOCKING));
        MOC_Barrier(WORLD);
        if (me) { for (int i = 0; i < 6; i++) spu_write_out_mbox(10 * spu_read_in_mbox()); }
        else { spe_in_mbox_write(1, words + 4, 2, SPE_MBOX_ALL_BLOCKING);
            for (int i = 0; i < 6; i++) { while (!spe_out_mbox_status(1)) {} spe_out_mbox_read(1, &word, 1); printf(\"%d \", word); } }";
    cell(2, body).always_prints("4 10 20 30 40 50 60 ");
}

#[test]
fn a_fenced_flag_follows_its_data_and_an_unfenced_one_may_not() {
    let program = |put: &str| {
        let body = format!(
            "uint64_t ea = there(2);
             if (me == 1) {{ memset(b, 1, 2048); mfc_put(b, ea + 128, 1024, 0, 0, 0); {put}(b, ea, 1, 0, 0, 0); await(0); }}
             if (me == 2) {{ while (!*(volatile char *)a) {{}} printf(\"%d\", a[1000]); }}"
        );
        cell(3, &body)
    };
    program("mfc_putf").always_prints("1");
    let mut unfenced = program("mfc_put");
    assert!((0..60).any(|seed| {
        unfenced.job.order = underpass::run::Order::Seeded(seed);
        unfenced.run().stdout() == "0"
    }));
}

#[test]
fn the_ppe_reaches_a_local_store_by_proxy_and_by_pointer() {
    let body = "uint32_t lsa = (uintptr_t)a; MOC_Bcast(&lsa, 1, MOC_UNSIGNED, 1, WORLD);
        if (!me) { strcpy((char *)b, \"proxy\"); spe_mfcio_get(1, lsa, b, 16, 2, 0, 0);
            spe_mfcio_tag_status_read(1, 4, SPE_TAG_ALL, NULL); ((char *)spe_ls_area_get(1))[lsa] = 'P'; }
        MOC_Barrier(WORLD); if (me) printf(\"%s\", a);";
    cell(2, body).always_prints("Proxy");
}

#[test]
fn an_spe_allocates_main_memory_that_another_can_use() {
    let body = "uint64_t block = me == 1 ? IMOC_main_alloc(1000) : 0;
        if (me == 1) IMOC_put(\"far away\", block + 3, 9);
        MOC_Bcast(&block, 8, MOC_BYTE, 1, WORLD);
        if (me == 2) { IMOC_get(b + 5, block + 3, 9); printf(\"%s\", b + 5); }
        MOC_Barrier(WORLD);
        if (me == 1) assert(!IMOC_main_free(block) && IMOC_main_free(block) && !IMOC_main_alloc(5 << 20));";
    cell(3, body).always_prints("far away");
}
