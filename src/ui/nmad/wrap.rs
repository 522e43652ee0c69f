//! One packet wrap: its iovec, its bytes, its flags and its holders.

use thousands::Separable;
use yew::prelude::*;

use super::View;
use super::bytes::RecordBytes;
use super::pieces::{Kind, Piece, Pieces};
use crate::analysis::nmad::{Cargo, Wrap, flag_meaning, holder_meaning};
use crate::trace::{Bytes, NmadEvent, WrapFlags};

impl View<'_> {
    pub(super) fn wrap(&self, wrap: Option<&Wrap>, pieces: &Pieces) -> Html {
        let Some(wrap) = wrap else {
            return html! {
                <section class="wrap none" aria-label="Packet wrap">
                    { "A packet wrap is made when a track is idle and has something to send." }
                </section>
            };
        };
        let way = match (wrap.gate, wrap.is_outgoing()) {
            (Some(gate), true) => format!("for {}", self.name(gate)),
            (Some(gate), false) => format!("from {}", self.name(gate)),
            (None, _) => "from any gate".to_owned(),
        };
        let is_current = self.event.is_some() && self.moment.is_actor(wrap.id.core);
        let row = |pieces: &[Piece]| {
            pieces
                .iter()
                .map(|piece| self.piece(wrap, piece))
                .collect::<Vec<_>>()
        };
        html! {
            <section class={classes!("wrap", is_current.then_some("now"))} aria-label="Packet wrap">
                <Iovec key={format!("{:?}", wrap.id)} moment={self.moment.clone()} wrap={wrap.clone()}
                    v0={row(&pieces.v0)} pointed_at={row(&pieces.pointed_at)} />
                <footer key="flags">{ self.flags(wrap) }</footer>
                <header key="title">
                    <h3>{ format!("Wrap {} of {}", wrap.id.number, self.name(wrap.id.core)) }</h3>
                    <span>{ format!("{way} · {}", Bytes(wrap.length)) }</span>
                    { holders(wrap) }
                </header>
            </section>
        }
    }

    fn piece(&self, wrap: &Wrap, piece: &Piece) -> (Classes, Piece) {
        let kind = match piece.kind {
            Kind::Header => "head",
            Kind::Copy => "copy",
            Kind::Address => "address",
            Kind::Others => "others",
            Kind::Free => "free",
        };
        let is_new = matches!(self.event, Some(NmadEvent::RecordPacked { .. }))
            && piece.record == wrap.handled.checked_sub(1);
        let is_unread = piece.record.is_some_and(|index| index >= wrap.handled);
        (
            classes!(
                "piece",
                kind,
                self.hue(piece.message),
                is_new.then_some("new"),
                is_unread.then_some("unread")
            ),
            piece.clone(),
        )
    }

    fn flags(&self, wrap: &Wrap) -> Html {
        let changed = match self.event {
            Some(NmadEvent::WrapChanged { changed, .. }) => changed,
            _ => WrapFlags::empty(),
        };
        let flag = |flag: WrapFlags| {
            let is_set = wrap.flags.contains(flag);
            let about = format!(
                "NM_PW_{flag}, bit {}, is {}. When set, {}.",
                flag.bits().ilog2(),
                if is_set { "set" } else { "clear" },
                flag_meaning(flag)
            );
            html! { <span class={classes!(is_set.then_some("set"), changed.contains(flag).then_some("now"))} title={about}>{ flag.to_string() }</span> }
        };
        wrap.life().into_iter().map(flag).collect()
    }
}

fn holders(wrap: &Wrap) -> Html {
    let holder = |(holder, count)| {
        let times = if count > 1 {
            format!(" × {count}")
        } else {
            String::new()
        };
        html! { <code title={format!("{holder}: {}.", holder_meaning(holder))}>{ format!("{holder}{times}") }</code> }
    };
    let is_held = wrap.holders().next().is_some();
    html! { <span class="holders">{ if is_held { "held by" } else { "back in its pool" } }{ for wrap.holders().map(holder) }</span> }
}

#[derive(PartialEq, Properties)]
struct IovecProps {
    moment: crate::ui::Moment,
    wrap: Wrap,
    v0: Vec<(Classes, Piece)>,
    pointed_at: Vec<(Classes, Piece)>,
}

/// The bytes under it are those of the latest record, or of the one under the pointer.
#[component]
fn Iovec(props: &IovecProps) -> Html {
    let IovecProps { moment, wrap, .. } = props;
    let hovered = use_state(|| None);
    let shown = hovered
        .filter(|&index| index < wrap.records().len())
        .unwrap_or(wrap.handled.saturating_sub(1));
    let piece = |(class, piece): &(Classes, Piece)| {
        let (hovered, record) = (hovered.clone(), piece.record);
        let choose = Callback::from(move |()| hovered.set(record));
        let class = classes!(class.clone(), (record == Some(shown)).then_some("read"));
        html! {
            <div {class} style={format!("flex: {:.1}", piece.weight)} tabindex={record.map(|_| "0")}
                title={format!("{}: {}", piece.label, Bytes(piece.bytes))}
                onpointerenter={choose.reform(drop)} onfocus={choose.reform(drop)}>
                <b>{ &piece.label }</b><span>{ piece.bytes.separate_with_commas() }</span>
            </div>
        }
    };
    let leave = Callback::from({
        let hovered = hovered.clone();
        move |()| hovered.set(None)
    });
    let entry = props
        .pointed_at
        .first()
        .and_then(|(_, piece)| wrap.records().get(piece.record?));
    let further = match entry {
        Some(record) if wrap.is_outgoing() => format!("v[{}]", record.first_entry),
        _ => "then".to_owned(),
    };
    html! {
        <div class="iovec" onpointerleave={leave.reform(drop)} onfocusout={leave.reform(drop)}>
            <div class="entry-row"><code>{ "v[0]" }</code><div>{ for props.v0.iter().map(piece) }</div></div>
            if entry.is_some() {
                <div class="entry-row further"><code>{ further }</code><div>{ for props.pointed_at.iter().map(piece) }</div></div>
            }
            if matches!(wrap.cargo, Cargo::Raw { .. }) {
                <p class="hint">{ "No header: the rdv and the rtr have said what these bytes are, and where they belong." }</p>
            } else if !wrap.records().is_empty() {
                <RecordBytes run={moment.run.clone()} wrap={wrap.clone()} record={shown} />
            }
        </div>
    }
}
