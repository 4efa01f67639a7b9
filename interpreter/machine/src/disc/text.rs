//! Text files, whether a CPC wrote them or a modern editor.

use crate::charset;
use crate::encoding::{CTRL_Z, before_ctrl_z, decode_data};

/// The text that a program reads from a file: CPC characters, up to the end mark.
pub(super) fn decode(stored: &[u8]) -> Vec<u8> {
    match decode_data(stored) {
        Some(text) => with_cpc_line_ends(&charset::encode(&text)),
        // A program wrote this file, and may have meant a lone line feed.
        None if stored.contains(&CTRL_Z) => before_ctrl_z(stored).to_vec(),
        None => with_cpc_line_ends(stored),
    }
}

fn with_cpc_line_ends(text: &[u8]) -> Vec<u8> {
    let mut result = Vec::with_capacity(text.len());
    for &byte in text {
        if byte == b'\n' && result.last() != Some(&b'\r') {
            result.push(b'\r');
        }
        result.push(byte);
    }
    result
}
