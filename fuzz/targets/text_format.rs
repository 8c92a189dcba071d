//! Any text is parsed or refused, and what was parsed reads the same after it is written.

#![no_main]

#[path = "../../nbla-formats/src/nnabla/text_format.rs"]
mod text_format;

use text_format::Message;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(message) = Message::parse(text) {
        assert_eq!(Message::parse(&message.to_string()).as_ref(), Ok(&message));
    }
});
