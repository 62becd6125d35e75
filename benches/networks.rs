//! Training, prediction and evolution, on random rows.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use neuro_evo::Activation::{self, Relu, Softmax};
use neuro_evo::{
    Architecture, BitString, Budget, Dataset, Evolution, Loss, Network, Optimizer, Seed, Trainer,
};
use rand::RngExt;

fn generate_dataset(rows: usize, inputs: usize, classes: usize) -> Dataset {
    let mut rng = Seed(1).rng();
    let mut row = |_| (0..inputs).map(|_| rng.random_range(-1.0..1.0)).collect::<Vec<f32>>();
    let table: Vec<_> = (0..rows).map(&mut row).collect();
    Dataset::classes(&table, &(0..rows).map(|row| row % classes).collect::<Vec<_>>()).unwrap()
}

fn create_small_architecture(activation: Activation) -> Architecture {
    Architecture::new(36).dense(36, activation).dense(36, activation).dense(4, Softmax)
}

/// Forward pass, backward pass and Adam, on batches taken in turn.
fn time_training_steps(criterion: &mut Criterion) {
    let stem = Architecture::new(324).dense(384, Relu);
    let million = (0..3).fold(stem, |shape, _| shape.residual(384, Relu)).dense(12, Softmax);
    let medium = Architecture::new(128).dense(128, Relu).dense(128, Relu).dense(10, Softmax);
    let cases = Activation::ELEMENTWISE
        .map(|f| (format!("36-36-36-4 {f}"), create_small_architecture(f), 32));
    let larger = [("128-128-128-10".into(), medium, 64), ("million".into(), million, 512)];
    let mut group = criterion.benchmark_group("step");
    for (name, shape, rows) in cases.into_iter().chain(larger) {
        let network = Network::new(&shape, Seed(0)).unwrap();
        let data = generate_dataset(rows * 64, network.inputs(), network.outputs());
        let batch = |index| data.subset(&Vec::from_iter(index * rows..(index + 1) * rows)).unwrap();
        let batches: Vec<Dataset> = (0..64).map(batch).collect();
        let mut batches = batches.iter().cycle();
        let mut trainer = Trainer::new(network, Loss::CrossEntropy, Optimizer::default()).unwrap();
        group.throughput(Throughput::Elements(rows as u64)).bench_function(name, |bencher| {
            bencher.iter(|| trainer.step(batches.next().unwrap()).unwrap());
        });
    }
}

fn time_predictions(criterion: &mut Criterion) {
    let network = Network::new(&create_small_architecture(Relu), Seed(0)).unwrap();
    let mut group = criterion.benchmark_group("predict");
    for rows in [1, 4000] {
        let data = generate_dataset(rows, 36, 4);
        group.throughput(Throughput::Elements(rows as u64));
        group.bench_function(rows.to_string(), |b| {
            b.iter(|| network.predict(data.inputs()).unwrap())
        });
    }
}

/// With a fitness this cheap, the time is the algorithm's own.
fn time_evolution(criterion: &mut Criterion) {
    let ones = |bits: &BitString| bits.count_ones() as f64;
    let mut group = criterion.benchmark_group("evolve");
    for (bits, population) in [(100, 16), (1000, 250)] {
        let evolution = Evolution::new(bits).population(population).generations(20);
        group.throughput(Throughput::Elements(4 * 20 * population as u64));
        group.bench_function(format!("{bits} bits, 4 islands of {population}"), |bencher| {
            bencher.iter(|| evolution.run(&ones, &Budget::unlimited()).unwrap());
        });
    }
}

criterion_group!(benches, time_training_steps, time_predictions, time_evolution);
criterion_main!(benches);
