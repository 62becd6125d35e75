//! Prints what this machine computes, for `examples/web/tests/portable.test.js` to compare with wasm32.

mod results;

fn main() {
    print!("{}", results::transcript());
}
