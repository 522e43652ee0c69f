//! What memcpy and DMA cost the PPE at each size, with the present transfer and a size to drag.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::analysis::cell::Choice;
use crate::machine::cell::cost::{break_even, ppe_transfer};
use crate::trace::Bytes;
use crate::trace::cell::{Method, Op};

/// The plot is this much higher than its highest point.
const HEADROOM: f64 = 1.1;

#[derive(PartialEq, Properties)]
pub struct CostsProps {
    pub op: Op,
    pub threshold: u32,
    /// The PPE's latest transfer, if it was of this kind.
    pub choice: Option<Choice>,
    /// Whether that choice is the present step.
    pub current: bool,
}

#[component]
pub fn Costs(props: &CostsProps) -> Html {
    let &CostsProps {
        op,
        threshold,
        choice,
        current,
    } = props;
    // A dragged size gives way to the next transfer.
    let dragged = use_state(|| None::<(Option<Choice>, u32)>);
    let tried = dragged
        .filter(|(during, _)| *during == choice)
        .map(|(_, size)| size);
    let real = choice.map(|choice| choice.bytes);
    let size = tried.or(real).unwrap_or(break_even(op));
    let oninput = move |event: InputEvent| {
        let size = event
            .target_unchecked_into::<HtmlInputElement>()
            .value_as_number();
        dragged.set(Some((choice, size as u32)));
    };

    let widest = (2 * break_even(op)).max(real.map_or(0, |bytes| bytes.saturating_add(bytes / 4)));
    let time = |method, bytes: u32| ppe_transfer(op, method, bytes as usize);
    let x = |bytes: u32| 100.0 * f64::from(bytes.min(widest)) / f64::from(widest);
    let y = |method, bytes| {
        100.0
            - 100.0 * time(method, bytes).0 as f64
                / time(Method::Memcpy, widest).0 as f64
                / HEADROOM
    };
    let line = |method| format!("M0 {:.1}L100 {:.1}", y(method, 0), y(method, widest));
    let dot = |method, bytes| format!("left: {:.1}%; top: {:.1}%", x(bytes), y(method, bytes));
    let picked = if size < threshold {
        Method::Memcpy
    } else {
        Method::Dma
    };
    let reading = |method, name: &str| {
        let class = classes!(name.to_lowercase(), (method == picked).then_some("picked"));
        html! { <span {class}>{ format!("{name} {}", time(method, size)) }</span> }
    };
    let about = format!(
        "The time that the PPE takes to {} so many bytes. It uses memcpy below the threshold of {}, \
         and DMA from there. Drag to try a size.",
        op.name(),
        Bytes(threshold)
    );
    let side = if x(threshold) > 30.0 {
        "threshold before"
    } else {
        "threshold"
    };
    // Under the line of DMA if there is room, and otherwise just above it.
    let dma_label_bottom = Some(100.0 - y(Method::Dma, widest)).filter(|&height| height < 30.0);
    html! {
        <figure class={classes!("cost", current.then_some("current"))} title={about}>
            <figcaption>
                <strong>{ format!("PPE {}", op.name()) }</strong>
                <span>{ if tried.is_none() && real.is_some() { "latest: " } else { "drag: " } }{ Bytes(size).to_string() }</span>
            </figcaption>
            <div class="plot">
                <div class="memcpy-side" style={format!("width: {:.1}%", x(threshold))} />
                <span class={side} style={format!("left: {:.1}%", x(threshold))}>{ Bytes(threshold).to_string() }</span>
                if x(break_even(op)) > 40.0 { <span class="wins memcpy">{ "memcpy wins" }</span> }
                if x(threshold) < 70.0 {
                    <span class="wins dma" style={format!("bottom: {:.1}%", dma_label_bottom.unwrap_or(0.0))}>{ "DMA wins" }</span>
                }
                <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
                    <path class="memcpy" d={line(Method::Memcpy)} />
                    <path class="dma" d={line(Method::Dma)} />
                </svg>
                if let Some(Choice { method, bytes, .. }) = choice {
                    <span class="dot real" style={dot(method, bytes)} />
                }
                <span class="dot" style={dot(picked, size)} />
                <input type="range" min="0" max={widest.to_string()} value={size.to_string()} {oninput}
                    aria-label={format!("Size of a {}", op.name())} />
            </div>
            <p>{ reading(Method::Memcpy, "memcpy") }{ reading(Method::Dma, "DMA") }</p>
        </figure>
    }
}
