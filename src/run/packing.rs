//! A value as short text that is safe in an address or a shell: Base64 of zlib of postcard.

use base64::prelude::*;
use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::{deflate, inflate};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub enum Refusal {
    Damaged,
    TooLong,
}

pub fn bytes_of(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("plain data converts")
}

pub fn pack(value: &impl Serialize) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(deflate::compress_to_vec_zlib(&bytes_of(value), 6))
}

/// `most_bytes` bounds what the text unpacks to.
pub fn unpack<T: DeserializeOwned>(text: &str, most_bytes: usize) -> Result<T, Refusal> {
    let compressed = BASE64_URL_SAFE_NO_PAD
        .decode(text)
        .or(Err(Refusal::Damaged))?;
    match inflate::decompress_to_vec_zlib_with_limit(&compressed, most_bytes) {
        Ok(bytes) => postcard::from_bytes(&bytes).or(Err(Refusal::Damaged)),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(Refusal::TooLong),
        Err(_) => Err(Refusal::Damaged),
    }
}
