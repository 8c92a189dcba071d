//! The profiler.

use std::ffi::c_void;

use nbla_core::debug::{Profile, Row, profile};
use serde_json::{Value, json};

use crate::codes::Status;
use crate::export::export;
use crate::failure::{Failure, last_error};
use crate::input::Callback;
use crate::output::Out;

export!(
    /// Calls `work` with `context`, and times each function and derivative that this thread computes meanwhile.
    /// It fails with the status of `work` unless that is NBLA_OK.
    fn nbla_profile_run(work: Callback, context: *mut c_void, result: Out<Profile>) {
        // SAFETY: the function is the caller's, and gets the context that the caller chose for it.
        let (status, times) = profile(|| unsafe { work(context) });
        if status != Status::OK {
            let cause = format_args!("`work` returned {}, and the last error was: {}", status.0, last_error());
            return Err(Failure::new(status, cause));
        }
        result.set(times);
    }

    /// Frees the handle. Null is allowed.
    fn nbla_profile_free(profile: Option<Box<Profile>>) {
        drop(profile);
    }

    /// A table of the time of each function, the longest first.
    fn nbla_profile_text(profile: &Profile, result: Out<String>) {
        result.set(profile.to_string());
    }

    /// The same as a JSON list of objects with name, parts, forward_seconds and backward_seconds.
    fn nbla_profile_json(profile: &Profile, result: Out<String>) {
        let row = |Row { name, parts, forward, backward, .. }| {
            let [forward, backward] = [forward, backward].map(|time| time.as_secs_f64());
            json!({"name": name, "parts": parts, "forward_seconds": forward, "backward_seconds": backward})
        };
        result.set(profile.rows().into_iter().map(row).collect::<Value>().to_string());
    }

    /// Writes a trace that Perfetto and Chromium open.
    fn nbla_profile_save_trace(profile: &Profile, path: &str) {
        profile.save_trace(path)?;
    }
);
