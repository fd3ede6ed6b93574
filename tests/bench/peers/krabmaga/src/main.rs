//! The two models of `./dev bench field`, in krABMaga. Usage: krabmaga-field MODEL SEED.

use std::any::Any;
use std::collections::HashSet;

use krabmaga::engine::agent::Agent;
use krabmaga::engine::fields::dense_number_grid_2d::DenseNumberGrid2D;
use krabmaga::engine::fields::dense_object_grid_2d::DenseGrid2D;
use krabmaga::engine::fields::field::Field;
use krabmaga::engine::location::Int2D;
use krabmaga::engine::schedule::Schedule;
use krabmaga::engine::state::State;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

const SIDE: i32 = 100;

macro_rules! state_casts {
    () => {
        fn as_any(&self) -> &dyn Any {
            self
        }
        fn as_any_mut(&mut self) -> &mut dyn Any {
            self
        }
        fn as_state(&self) -> &dyn State {
            self
        }
        fn as_state_mut(&mut self) -> &mut dyn State {
            self
        }
        fn reset(&mut self) {}
    };
}

fn any_cell(random: &mut Pcg64) -> Int2D {
    Int2D {
        x: random.random_range(0..SIDE),
        y: random.random_range(0..SIDE),
    }
}

fn around(at: Int2D, radius: i32) -> impl Iterator<Item = Int2D> {
    let span = move |middle: i32| (middle - radius).max(0)..=(middle + radius).min(SIDE - 1);
    span(at.x)
        .flat_map(move |x| span(at.y).map(move |y| Int2D { x, y }))
        .filter(move |cell| *cell != at)
}

/// It uses one buffer of the grid, so that each household sees the moves before its own.
struct Town {
    groups: DenseNumberGrid2D<u8>,
    random: Pcg64,
    moves: u64,
}

#[derive(Clone)]
struct Household {
    at: Int2D,
    group: u8,
}

impl Town {
    fn settle(&mut self, group: u8) -> Int2D {
        loop {
            let cell = any_cell(&mut self.random);
            if self.groups.get_value_unbuffered(&cell).is_none() {
                self.groups.set_value_location(group, &cell);
                return cell;
            }
        }
    }
}

impl State for Town {
    state_casts!();

    fn init(&mut self, schedule: &mut Schedule) {
        for group in (0..2).cycle().take(8000) {
            let at = self.settle(group);
            schedule.schedule_repeating(Box::new(Household { at, group }), 0.0, 0);
        }
    }

    fn update(&mut self, _step: u64) {}
}

impl Agent for Household {
    fn step(&mut self, state: &mut dyn State) {
        let town: &mut Town = state.as_any_mut().downcast_mut().unwrap();
        let is_alike = |cell: &Int2D| town.groups.get_value_unbuffered(cell) == Some(self.group);
        if around(self.at, 2).filter(is_alike).count() < 8 {
            let left = std::mem::replace(&mut self.at, town.settle(self.group));
            town.groups.remove_value_location(&left);
            town.moves += 1;
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Sheep,
    Wolf,
}

#[derive(Clone)]
struct Animal {
    id: u32,
    kind: Kind,
    at: Int2D,
    energy: f64,
}

struct Meadow {
    sheep: DenseGrid2D<u32>,
    ripe_at: DenseNumberGrid2D<u64>,
    eaten: HashSet<u32>,
    newborn: Vec<Animal>,
    random: Pcg64,
    step: u64,
    animals: u32,
    births: [u64; 2],
}

impl Kind {
    fn meal(self) -> f64 {
        [5.0, 13.0][self as usize]
    }

    fn fertility(self) -> f64 {
        [0.4, 0.2][self as usize]
    }
}

impl Meadow {
    fn add(&mut self, kind: Kind, at: Int2D, energy: f64) {
        self.animals += 1;
        self.newborn.push(Animal {
            id: self.animals,
            kind,
            at,
            energy,
        });
        if kind == Kind::Sheep {
            self.sheep.set_object_location(self.animals, &at);
        }
    }

    fn graze(&mut self, at: &Int2D) -> bool {
        let is_ripe = self.ripe_at.get_value_unbuffered(at).unwrap_or(0) <= self.step;
        if is_ripe {
            self.ripe_at.set_value_location(self.step + 10, at);
        }
        is_ripe
    }

    fn hunt(&mut self, at: &Int2D) -> bool {
        let flock = self.sheep.get_objects_unbuffered(at).unwrap_or_default();
        if let Some(&prey) = flock.choose(&mut self.random) {
            self.sheep.remove_object_location(prey, at);
            self.eaten.insert(prey);
        }
        !flock.is_empty()
    }
}

impl State for Meadow {
    state_casts!();

    fn init(&mut self, schedule: &mut Schedule) {
        for (kind, count) in [(Kind::Sheep, 1000), (Kind::Wolf, 500)] {
            for _ in 0..count {
                let at = any_cell(&mut self.random);
                self.add(kind, at, kind.meal());
            }
        }
        self.after_step(schedule);
    }

    fn after_step(&mut self, schedule: &mut Schedule) {
        for animal in self.newborn.drain(..) {
            let order = animal.kind as i32;
            schedule.schedule_repeating(Box::new(animal), schedule.time + 1.0, order);
        }
    }

    fn update(&mut self, step: u64) {
        self.step = step;
        self.sheep.lazy_update();
    }
}

impl Agent for Animal {
    fn step(&mut self, state: &mut dyn State) {
        let meadow: &mut Meadow = state.as_any_mut().downcast_mut().unwrap();
        if meadow.eaten.remove(&self.id) {
            self.energy = -1.0;
            return;
        }
        let way = meadow.random.random_range(0..around(self.at, 1).count());
        self.at = around(self.at, 1).nth(way).unwrap();
        let eats = match self.kind {
            Kind::Sheep => meadow.graze(&self.at),
            Kind::Wolf => meadow.hunt(&self.at),
        };
        self.energy += if eats { self.kind.meal() - 1.0 } else { -1.0 };
        if self.energy < 0.0 {
            return;
        }
        if self.kind == Kind::Sheep {
            meadow.sheep.set_object_location(self.id, &self.at);
        }
        if meadow.random.random_bool(self.kind.fertility()) {
            self.energy /= 2.0;
            meadow.add(self.kind, self.at, self.energy);
            meadow.births[self.kind as usize] += 1;
        }
    }

    fn is_stopped(&mut self, _state: &mut dyn State) -> bool {
        self.energy < 0.0
    }
}

fn run(state: &mut dyn State, steps: u32) {
    let mut schedule = Schedule::new();
    state.init(&mut schedule);
    for _ in 0..steps {
        schedule.step(state);
    }
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let random = Pcg64::seed_from_u64(arguments[2].parse().unwrap());
    if arguments[1] == "schelling" {
        let mut town = Town {
            groups: DenseNumberGrid2D::new(SIDE, SIDE),
            random,
            moves: 0,
        };
        run(&mut town, 20);
        println!(r#"{{"moves": {}}}"#, town.moves);
    } else {
        let mut meadow = Meadow {
            sheep: DenseGrid2D::new(SIDE, SIDE),
            ripe_at: DenseNumberGrid2D::new(SIDE, SIDE),
            eaten: HashSet::new(),
            newborn: Vec::new(),
            random,
            step: 0,
            animals: 0,
            births: [0; 2],
        };
        run(&mut meadow, 100);
        let [lambs, cubs] = meadow.births;
        println!(r#"{{"lambs": {lambs}, "cubs": {cubs}}}"#);
    }
}
