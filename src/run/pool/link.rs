//! The page's end of one worker.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use futures_channel::oneshot;
use js_sys::Uint8Array;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Worker};

use super::protocol::{BUILD, Reply, Request, to_message};
use super::{in_slices, parts};
use crate::run::share::Report;
use crate::run::{Progress, RunError};

const NOT_STARTED: &str =
    "A worker could not be loaded or has crashed. Check the connection, and run again.";

fn lost() -> RunError {
    RunError::Refused(NOT_STARTED.to_owned())
}

/// An answer, and the parts that came before it.
type Answer = (Uint8Array, Vec<Uint8Array>);

type Listener = Rc<dyn Fn(Progress)>;

struct State {
    worker: Worker,
    /// Holds requests until the worker listens.
    outbox: Option<Vec<JsValue>>,
    waiting: VecDeque<oneshot::Sender<Result<Answer, RunError>>>,
    /// Of the answer that is on its way.
    parts: Vec<Uint8Array>,
    listener: Option<Listener>,
    dead: bool,
}

impl State {
    fn post(&mut self, message: JsValue) {
        if let Some(outbox) = &mut self.outbox {
            outbox.push(message);
        } else if self.dead || self.worker.post_message(&message).is_err() {
            self.die(NOT_STARTED);
        }
    }

    fn receive(&mut self, reply: Option<Reply>) {
        match reply {
            Some(Reply::Ready { build }) if build == BUILD => {
                self.outbox.take().into_iter().flatten().for_each(|message| self.post(message));
            }
            Some(Reply::Part(bytes)) => self.parts.push(bytes),
            Some(Reply::Answer(bytes)) => {
                let answer = (bytes, std::mem::take(&mut self.parts));
                // Whoever asked may have lost interest.
                let _ = self.waiting.pop_front().map(|asker| asker.send(Ok(answer)));
            }
            Some(Reply::Progress(progress)) => {
                // A listener may well call the pool, which needs this state.
                if let Some(listener) = self.listener.clone() {
                    wasm_bindgen_futures::spawn_local(async move { listener(progress) });
                }
            }
            Some(Reply::Crashed(cause)) => self.die(&format!("A worker crashed, which is the lab's fault: {cause}")),
            _ => self.die("The page and its workers come from different versions of the lab. Reload the page."),
        }
    }

    fn die(&mut self, reason: &str) {
        (self.dead, self.outbox) = (true, None);
        self.worker.terminate();
        for asker in self.waiting.drain(..) {
            let _ = asker.send(Err(RunError::Refused(reason.to_owned())));
        }
    }
}

pub struct Link {
    state: Rc<RefCell<State>>,
    _on_message: Closure<dyn Fn(MessageEvent)>,
    _on_error: Closure<dyn Fn()>,
}

impl Link {
    pub fn new(worker: Result<Worker, JsValue>) -> Result<Self, RunError> {
        let worker = worker.map_err(|_| lost())?;
        let state = State {
            worker: worker.clone(),
            outbox: Some(Vec::new()),
            waiting: VecDeque::new(),
            parts: Vec::new(),
            listener: None,
            dead: false,
        };
        let state = Rc::new(RefCell::new(state));
        let (receiver, mourner) = (state.clone(), state.clone());
        let on_message = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
            receiver
                .borrow_mut()
                .receive(serde_wasm_bindgen::from_value(event.data()).ok());
        });
        let on_error = Closure::<dyn Fn()>::new(move || mourner.borrow_mut().die(NOT_STARTED));
        worker.set_onmessage(Some(on_message.as_ref().unchecked_ref()));
        worker.set_onerror(Some(on_error.as_ref().unchecked_ref()));
        Ok(Self {
            state,
            _on_message: on_message,
            _on_error: on_error,
        })
    }

    /// Sends the request at once, whether or not the answer is awaited.
    pub fn ask<T: DeserializeOwned>(
        &self,
        request: &Request,
    ) -> impl Future<Output = Result<T, RunError>> + use<T> {
        let answer = self.ask_with_parts(request);
        async move { Ok(answer.await?.0) }
    }

    pub fn ask_for_report(
        &self,
        request: &Request,
    ) -> impl Future<Output = Result<Report, RunError>> + use<> {
        let answer = self.ask_with_parts(request);
        async move {
            let (report, parts) = answer.await?;
            in_slices(parts::join(report, parts))
                .await
                .map_err(|_| lost())
        }
    }

    fn ask_with_parts<T: DeserializeOwned>(
        &self,
        request: &Request,
    ) -> impl Future<Output = Result<(T, Vec<Uint8Array>), RunError>> + use<T> {
        let (asker, answer) = oneshot::channel();
        let mut state = self.state.borrow_mut();
        state.waiting.push_back(asker);
        state.post(to_message(request));
        async move {
            let (bytes, parts) = answer.await.map_err(|_| lost())??;
            let result: Result<T, RunError> =
                postcard::from_bytes(&bytes.to_vec()).map_err(|_| lost())?;
            Ok((result?, parts))
        }
    }

    pub fn listen(&self, listener: Option<Listener>) {
        self.state.borrow_mut().listener = listener;
    }

    pub fn interrupt(&self) {
        self.state
            .borrow_mut()
            .post(to_message(&Request::Interrupt));
    }

    pub fn is_dead(&self) -> bool {
        self.state.borrow().dead
    }

    pub fn close(&self) {
        self.state.borrow_mut().die(NOT_STARTED);
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.close();
        let worker = &self.state.borrow().worker;
        worker.set_onmessage(None);
        worker.set_onerror(None);
    }
}
