//! Every library call in the catalog, on one thread, in items a second.

#[expect(dead_code, reason = "examples and peers are run by the `jobs` benchmark")]
mod catalog;

use std::cell::{LazyCell, RefCell};

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use experiment_kit::Seed;

use catalog::inputs::Inputs;

fn time_library_calls(criterion: &mut Criterion) {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    let inputs = RefCell::new(Inputs::new(Seed(1)).unwrap());
    for job in catalog::list_jobs() {
        let mut group = criterion.benchmark_group(&job.name);
        group.throughput(Throughput::Elements(job.item_count as u64)).sample_size(10);
        for (form, setup) in [("call", &job.call), ("batch", &job.batch)] {
            let Some(setup) = setup else { continue };
            // Lazy, so that a job that the filter excludes generates no input.
            let mut routine = LazyCell::new(|| {
                let task = inputs.borrow_mut().create_task(job.input, job.item_count).unwrap();
                setup(&task).unwrap()
            });
            group.bench_function(form, |bencher| {
                let routine = &mut *routine;
                bencher.iter(|| routine().unwrap());
            });
        }
    }
}

criterion_group!(benches, time_library_calls);
criterion_main!(benches);
