//! The generation loop: migration, breeding and evaluation.

use experiment_kit::{Budget, Meter, SeededRng, check_range};

use super::algorithm::{Ending, Evolution, Outcome};
use super::genome::{Fitness, Genome};
use super::operators::Origin;
use super::run::{Member, Run, collect_scores};
use super::scoring::{MAX_MEMBERS, ScoreFunction, score_genomes};
use crate::error::{Error, check_condition, check_equal};

impl<G: Genome> Evolution<G> {
    /// Runs from the first generation.
    ///
    /// # Errors
    /// `islands`, `population`, `generations` or `migration_interval` is out of range, `target` is
    /// NaN, `space` is invalid, an operator returned an invalid index or count, or `budget` was
    /// exhausted in the first generation.
    pub fn run(
        &self,
        fitness: &(impl Fitness<G> + ?Sized),
        budget: &Budget,
    ) -> Result<Outcome<G>, Error> {
        self.resume(Run::new(), fitness, budget, |_| {})
    }

    /// Continues `run`, which may be new, and calls `observe` after each generation.
    ///
    /// # Errors
    /// As for [`run`](Self::run), or `run` was started with other settings. Only `generations` and
    /// `target` may differ.
    pub fn resume(
        &self,
        mut run: Run<G>,
        fitness: &(impl Fitness<G> + ?Sized),
        budget: &Budget,
        mut observe: impl FnMut(&Run<G>),
    ) -> Result<Outcome<G>, Error> {
        self.check_settings(&mut run, fitness.identity())?;
        let ending = self.run_generations(&mut run, &|g| fitness.score(g), budget, &mut |run| {
            observe(run);
            Ok(())
        })?;
        Self::build_outcome(run, ending)
    }

    pub(super) fn build_outcome(run: Run<G>, ending: Ending) -> Result<Outcome<G>, Error> {
        match (run.best().cloned(), ending) {
            (Some(best), _) => Ok(Outcome { best, ending, run }),
            (None, Ending::Stopped(stop)) => Err(Error::Stopped(stop)),
            (None, _) => {
                Err(Error::Mismatch { what: "best member in `run`", expected: 1, found: 0 })
            }
        }
    }

    pub(super) fn run_generations(
        &self,
        run: &mut Run<G>,
        score: ScoreFunction<G>,
        budget: &Budget,
        after_generation: &mut dyn FnMut(&Run<G>) -> Result<(), Error>,
    ) -> Result<Ending, Error> {
        check_range("generations", self.generations, 1..)?;
        check_condition(!self.target.is_some_and(f64::is_nan), &"target", &"NaN", &"a number")?;
        let is_valid = run.iter_genomes().all(|genome| genome.is_in(&self.space));
        check_condition(is_valid, &"run", &"a genome outside it", &"within `space`")?;
        let mut meter = budget.start();
        loop {
            if run.best().zip(self.target).is_some_and(|(best, target)| best.score.0 >= target) {
                return Ok(Ending::Target);
            }
            if run.generations() >= self.generations {
                return Ok(Ending::Generations);
            }
            match self.run_generation(run, score, &mut meter) {
                Err(Error::Stopped(stop)) => return Ok(Ending::Stopped(stop)),
                result => result?,
            }
            after_generation(run)?;
        }
    }

    /// Adds one generation to `run`, ignoring `generations` and `target`.
    ///
    /// ```
    /// use neuro_evo::{BitString, Budget, Evolution, Run};
    ///
    /// let (evolution, mut run) = (Evolution::new(64), Run::new());
    /// let ones = |bits: &BitString| bits.count_ones() as f64;
    /// let mut meter = Budget::unlimited().start();
    /// evolution.step(&mut run, &ones, &mut meter)?;
    /// evolution.step(&mut run, &ones, &mut meter)?;
    /// assert_eq!(run.generations(), 2);
    /// # Ok::<(), neuro_evo::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`resume`](Self::resume). After [`Error::Stopped`], `run` keeps the scores already
    /// computed, and the next step finishes the same generation.
    pub fn step(
        &self,
        run: &mut Run<G>,
        fitness: &(impl Fitness<G> + ?Sized),
        meter: &mut Meter,
    ) -> Result<(), Error> {
        self.check_settings(run, fitness.identity())?;
        self.run_generation(run, &|genome| fitness.score(genome), meter)
    }

    /// Validates the settings. Records them in a new `run`, and compares them with a started one's.
    pub(super) fn check_settings(&self, run: &mut Run<G>, identity: String) -> Result<(), Error> {
        G::check_space(&self.space)?;
        check_range("islands", self.islands, 1..=MAX_MEMBERS)?;
        check_range("population", self.population, 1..=MAX_MEMBERS / self.islands)?;
        check_range("migration_interval", self.migration_interval, 1..)?;
        let is_new = run.settings.is_empty();
        for (setting, given) in self.describe_settings(identity) {
            if is_new {
                run.settings.insert(setting.into(), given);
            } else if run.settings.get(setting) != Some(&given) {
                let saved = run.settings.get(setting).cloned().unwrap_or_default();
                return Err(Error::OtherRun { setting: setting.into(), saved, given });
            }
        }
        if run.generations() > 0 {
            check_equal("islands in `run`", self.islands, run.islands.len())?;
        }
        run.islands.iter().try_for_each(|i| check_equal("members", self.population, i.len()))
    }

    /// The settings that determine each generation. Checkpoints store these keys and values.
    fn describe_settings(&self, identity: String) -> [(&'static str, String); 11] {
        [
            ("space", format!("{:?}", self.space)),
            ("seed", self.seed.0.to_string()),
            ("islands", self.islands.to_string()),
            ("population", self.population.to_string()),
            ("migration interval", self.migration_interval.to_string()),
            ("elitism", format!("{:?}", self.elitism)),
            ("selection", format!("{:?}", self.selection)),
            ("crossover", format!("{:?}", self.crossover)),
            ("mutation", format!("{:?}", self.mutation)),
            ("migration", format!("{:?}", self.migration)),
            ("the problem", identity),
        ]
    }

    fn run_generation(
        &self,
        run: &mut Run<G>,
        score: ScoreFunction<G>,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let genomes = self.create_genomes(run)?;
        let is_unscored = |genome: &&G| !run.score_cache.contains_key(genome);
        let mut unscored: Vec<&G> = genomes.iter().flatten().filter(is_unscored).collect();
        unscored.sort_unstable();
        unscored.dedup();
        let (scored, stop) = score_genomes(unscored.into_iter().cloned().collect(), score, meter);
        run.evaluations = run.evaluations.saturating_add(scored.len() as u64);
        run.score_cache.extend(scored.into_iter().map(|member| (member.genome, member.score)));
        stop.map_err(Error::Stopped)?;
        run.push_generation(genomes);
        if !self.remember {
            run.score_cache.clear();
            run.score_cache
                .extend(run.islands.iter().flatten().map(|m| (m.genome.clone(), m.score)));
        }
        Ok(())
    }

    /// Each generation and island has its own generator, so a run has no random state to save.
    fn create_genomes(&self, run: &Run<G>) -> Result<Vec<Vec<G>>, Error> {
        let generation = run.generations();
        let create_rng =
            |index: usize| self.seed.child(generation as u64).child(index as u64).rng();
        if generation == 0 {
            let create_island =
                |mut rng| (0..self.population).map(|_| G::random(&self.space, &mut rng)).collect();
            return Ok((0..self.islands).map(create_rng).map(create_island).collect());
        }
        let islands = if self.islands > 1 && generation.is_multiple_of(self.migration_interval) {
            self.migrate_members(&run.islands, &mut create_rng(self.islands))?
        } else {
            run.islands.iter().map(|island| island.iter().collect()).collect()
        };
        islands
            .iter()
            .enumerate()
            .map(|(index, pool)| self.breed_island(pool, &mut create_rng(index)))
            .collect()
    }

    fn migrate_members<'a>(
        &self,
        islands: &'a [Vec<Member<G>>],
        rng: &mut SeededRng,
    ) -> Result<Vec<Vec<&'a Member<G>>>, Error> {
        let origins =
            self.migration.migrate(&Vec::from_iter(islands.iter().map(collect_scores)), rng);
        check_equal("islands after migration", islands.len(), origins.len())?;
        let get_member = |Origin { island, place: index }| {
            check_range("origin.island", island, 0..islands.len())?;
            check_range("origin.place", index, 0..islands[island].len())?;
            Ok(&islands[island][index])
        };
        let build_island = |origins: &Vec<Origin>| {
            check_range("origins.len()", origins.len(), 1..)?;
            origins.iter().copied().map(get_member).collect()
        };
        origins.iter().map(build_island).collect()
    }

    fn breed_island(&self, pool: &[&Member<G>], rng: &mut SeededRng) -> Result<Vec<G>, Error> {
        let scores = collect_scores(pool.iter().copied());
        let get_genome =
            |name, index| check_range(name, index, 0..pool.len()).map(|()| &pool[index].genome);
        let mut next = Vec::with_capacity(self.population);
        for index in self.elitism.survivors(&scores, self.population) {
            next.push(get_genome("survivors[i]", index)?.clone());
        }
        let child_count = self.population.saturating_sub(next.len());
        for parents in self.selection.parents(&scores, child_count, rng) {
            let [first, second] = parents.map(|index| get_genome("parents[i]", index));
            let mut child = self.crossover.cross(first?, second?, rng);
            self.mutation.mutate(&mut child, &self.space, rng);
            next.push(child);
        }
        check_equal("survivors and children", self.population, next.len())?;
        Ok(next)
    }
}
