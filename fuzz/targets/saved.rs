//! Any text, loaded as each kind of saved file and then used.

#![no_main]

#[expect(dead_code, reason = "only the tests go by the names of files")]
#[path = "../../tests/saved/kinds.rs"]
mod kinds;

use neuro_evo::{Seed, SeededRng};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use serde_json::{Value, json};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for kind in kinds::KINDS {
        match (kind.open)(text) {
            Ok(answers) => _ = answers.map_err(|error| error.to_string()),
            Err(error) => _ = error.to_string(),
        }
    }
});

// Most changes of bytes leave no JSON, so three in four are changes of its values.
libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    let mut rng = Seed(seed.into()).rng();
    if rng.random_ratio(3, 4)
        && let Ok(mut file) = serde_json::from_slice::<Value>(&bytes[..size])
        && let Some(content) = file.get_mut("content")
    {
        change(content, &mut rng);
        let text = file.to_string();
        if text.len() <= most {
            bytes[..text.len()].copy_from_slice(text.as_bytes());
            return text.len();
        }
    }
    libfuzzer_sys::fuzzer_mutate(bytes, size, most)
});

/// Changes one value, at a random depth.
fn change(value: &mut Value, rng: &mut SeededRng) {
    match value {
        Value::Object(fields) if !fields.is_empty() && rng.random_ratio(31, 32) => {
            change(fields.values_mut().choose(rng).unwrap(), rng);
        }
        Value::Array(items) if !items.is_empty() => {
            let [one, other] = [(); 2].map(|()| rng.random_range(0..items.len()));
            match rng.random_range(0..16) {
                0 => items.truncate(one),
                1 => items.insert(one, items[other].clone()),
                2 => items.swap(one, other),
                3 => items.clear(),
                _ => change(&mut items[one], rng),
            }
        }
        _ => {
            let (near, power) = (value.as_i64().unwrap_or(0), rng.random_range(0..64));
            let odd = json!([
                near.saturating_sub(1),
                near.saturating_add(1),
                0,
                1,
                -1,
                1_u64 << power,
                u64::MAX >> power,
                0.5,
                -0.5,
                1e-320,
                1e-40,
                3e38,
                -3e38,
                1e39,
                1e308,
                -1e308,
                null,
                true,
                false,
                [],
                "",
                "NaN"
            ]);
            *value = odd.as_array().unwrap().choose(rng).unwrap().clone();
        }
    }
}
