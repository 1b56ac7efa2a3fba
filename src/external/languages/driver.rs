//! Calls a Rust solution for gridfuzz. The protocol is described in program.rs.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::{env, panic};

/// Implemented for `()` beside the solution.
pub trait Solve {
    fn solve(grid: Vec<Vec<i32>>) -> String;
}

pub fn main() -> Result<(), Box<dyn std::error::Error>> {
    let requests = BufReader::new(File::open(env::var("GRIDFUZZ_IN")?)?);
    let mut replies = File::create(env::var("GRIDFUZZ_OUT")?)?;
    replies.write_all(b"ready\n")?;
    for request in requests.lines() {
        let numbers = request?.split(' ').map(str::parse).collect::<Result<Vec<i32>, _>>()?;
        let grid = numbers[2..].chunks(numbers[1] as usize).map(<[i32]>::to_vec).collect();
        let reply = match panic::catch_unwind(|| <() as Solve>::solve(grid)) {
            Ok(answer) => format!("= {answer}\n"),
            Err(_) => "!\n".into(),
        };
        io::stdout().flush()?;
        replies.write_all(reply.as_bytes())?;
    }
    Ok(())
}
