//! Calls a Rust solution for gridfuzz. The protocol is described in child.rs.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::{env, panic, thread};

/// Implemented for `()` beside the solution. It gives the answer as `{:?}` writes it.
pub trait Solve {
    fn solve(request: &mut &str) -> Option<String>;
}

/// A type that can be taken off the front of a line of JSON.
pub trait Argument: Sized {
    fn take(json: &mut &str) -> Option<Self>;
}

fn take_mark(json: &mut &str, mark: char) -> Option<()> {
    *json = json.trim_start_matches(',').strip_prefix(mark)?;
    Some(())
}

macro_rules! plain_arguments {
    ($($type:ty)*) => {$(
        impl Argument for $type {
            fn take(json: &mut &str) -> Option<Self> {
                let text = json.trim_start_matches(',');
                let (word, rest) = text.split_at(text.find([',', ']'])?);
                *json = rest;
                word.parse().ok()
            }
        }
    )*};
}

plain_arguments!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64 bool);

impl Argument for String {
    fn take(json: &mut &str) -> Option<Self> {
        take_mark(json, '"')?;
        let (mut text, mut rest) = (String::new(), json.chars());
        loop {
            text.push(match rest.next()? {
                '"' => break,
                '\\' => rest.next().map(|escaped| if escaped == 'n' { '\n' } else { escaped })?,
                plain => plain,
            });
        }
        *json = rest.as_str();
        Some(text)
    }
}

impl Argument for char {
    fn take(json: &mut &str) -> Option<Self> {
        String::take(json)?.parse().ok()
    }
}

impl<T: Argument> Argument for Vec<T> {
    fn take(json: &mut &str) -> Option<Self> {
        take_mark(json, '[')?;
        let mut items = Vec::new();
        while take_mark(json, ']').is_none() {
            items.push(T::take(json)?);
        }
        Some(items)
    }
}

impl<A: Argument, B: Argument> Argument for (A, B) {
    fn take(json: &mut &str) -> Option<Self> {
        take_mark(json, '[')?;
        let pair = (A::take(json)?, B::take(json)?);
        take_mark(json, ']').map(|()| pair)
    }
}

/// What `{:?}` writes is JSON already, but for its characters, its tuples and its options.
fn as_json(debug: &str) -> String {
    let (mut json, mut quote, mut marks) = (String::new(), None, debug.chars());
    let mut closers = Vec::new();
    while let Some(mark) = marks.next() {
        match (quote, mark) {
            (None, 'N') if marks.as_str().starts_with("one") => {
                json.push_str("null");
                marks.nth("one".len() - 1);
            }
            (None, '(') if json.ends_with("Some") => {
                json.truncate(json.len() - "Some".len());
                closers.push("");
            }
            (None, '(') => {
                json.push('[');
                closers.push("]");
            }
            (None, ')') => json.extend(closers.pop()),
            (None, '"' | '\'') => {
                quote = Some(mark);
                json.push('"');
            }
            (Some(opening), _) if mark == opening => {
                quote = None;
                json.push('"');
            }
            (Some(_), '"') => json.push_str("\\\""),
            (Some(_), '\\') => match marks.next() {
                Some('\'') => json.push('\''),
                escaped => json.extend(Some('\\').into_iter().chain(escaped)),
            },
            _ => json.push(mark),
        }
    }
    json
}

pub fn main() -> Result<(), Box<dyn std::error::Error>> {
    let requests = BufReader::new(File::open(env::var("GRIDFUZZ_IN")?)?);
    let mut replies = File::create(env::var("GRIDFUZZ_OUT")?)?;
    // This also sees a panic on another thread, whose result the function may have dropped.
    static HAS_PANICKED: AtomicBool = AtomicBool::new(false);
    let (show, main) = (panic::take_hook(), thread::current().id());
    panic::set_hook(Box::new(move |panic| {
        HAS_PANICKED.fetch_or(thread::current().id() != main, SeqCst);
        show(panic);
    }));
    replies.write_all(b"ready\n")?;
    for request in requests.lines() {
        let request = request?;
        let reply = match panic::catch_unwind(|| <() as Solve>::solve(&mut &request[1..])) {
            _ if HAS_PANICKED.swap(false, SeqCst) => "!\n".into(),
            Ok(Some(answer)) => format!("= {}\n", as_json(&answer)),
            Ok(None) => "? has a parameter whose type cannot hold its argument\n".into(),
            Err(_) => "!\n".into(),
        };
        io::stdout().flush()?;
        replies.write_all(reply.as_bytes())?;
    }
    Ok(())
}
