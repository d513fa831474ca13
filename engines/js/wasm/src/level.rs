//! Loading a level, reading it, and starting its runs.

// SAFETY: for each `no_mangle` here, no other symbol in the wasm module begins with `level_`.

use cholla_binding::records::NO_OBJECT;
use cholla_binding::{Handle, LEVELS, Level, Prop, RUNS, Result, Session, Stage, Text};

use crate::exchange::{Part, reply};

/// Takes the contents.
#[unsafe(no_mangle)]
extern "C" fn level_linked_files() -> i32 {
    reply(|texts| Ok(Level::linked_files(texts.bytes()?).into_iter().map(Part::text)))
}

/// Takes the contents, and then the name and the contents of each linked file.
#[unsafe(no_mangle)]
extern "C" fn level_load() -> i32 {
    reply(|texts| {
        let (contents, mut files) = (texts.bytes()?, Vec::new());
        while !texts.is_empty() {
            files.push((texts.string()?, texts.bytes()?));
        }
        let stage = Stage::load(&contents, files)?;
        let (bounds, tick_rate) = (stage.bounds(), stage.tick_rate());
        Ok([Part::one(LEVELS.open(stage)), Part::one(bounds), Part::one(tick_rate)])
    })
}

#[unsafe(no_mangle)]
extern "C" fn level_close(level: Handle) -> i32 {
    reply(|_| LEVELS.close(level).map(|()| []))
}

#[unsafe(no_mangle)]
extern "C" fn level_list(level: Handle, list: u32) -> i32 {
    reply(|_| {
        let (stage, list) = (LEVELS.get(level)?, Text::try_from(list)?);
        let entry = |index| stage.text(list, index as i32).map(Part::text);
        (0..stage.count(list)).map(entry).collect::<Result<Vec<_>>>()
    })
}

/// Takes an id. Gives the tag, the layer, the next level and the props, or nothing.
#[unsafe(no_mangle)]
extern "C" fn level_object(level: Handle) -> i32 {
    reply(|texts| {
        let (stage, mut parts) = (LEVELS.get(level)?, Vec::new());
        let index = stage.find(&texts.string()?).index;
        if index >= 0 {
            for list in [Text::Tag, Text::Layer, Text::Next] {
                parts.push(Part::text(stage.text(list, index)?));
            }
            parts.append(&mut props(&stage, index)?);
        }
        Ok(parts)
    })
}

#[unsafe(no_mangle)]
extern "C" fn level_props(level: Handle) -> i32 {
    reply(|_| props(&*LEVELS.get(level)?, NO_OBJECT))
}

/// Three parts for each: its key, the name of its type, and its value.
fn props(stage: &Stage, index: i32) -> Result<Vec<Part>> {
    let mut parts = Vec::new();
    for (key, prop) in stage.props(index)? {
        let (sort, value) = match prop {
            Prop::Bool(value) => ("bool", Part::one(u32::from(*value))),
            Prop::Int(value) => ("int", Part::one(*value)),
            Prop::Float(value) => ("float", Part::one(*value)),
            Prop::Text(value) => ("text", Part::text(value)),
            _ => continue,
        };
        parts.extend([Part::text(key), Part::text(sort), value]);
    }
    Ok(parts)
}

fn opened(session: Session) -> [Part; 1] {
    [Part::one(RUNS.open(session))]
}

#[unsafe(no_mangle)]
extern "C" fn level_start(level: Handle) -> i32 {
    reply(|_| Ok(opened(Session::start(LEVELS.get(level)?, None))))
}

#[unsafe(no_mangle)]
extern "C" fn level_start_with_seed(level: Handle, seed: u64) -> i32 {
    reply(|_| Ok(opened(Session::start(LEVELS.get(level)?, Some(seed)))))
}

/// Takes the replay's name.
#[unsafe(no_mangle)]
extern "C" fn level_start_replay(level: Handle) -> i32 {
    reply(|texts| Session::start_replay(LEVELS.get(level)?, &texts.string()?).map(opened))
}

/// Takes the saved game.
#[unsafe(no_mangle)]
extern "C" fn level_resume(level: Handle) -> i32 {
    reply(|texts| Session::resume(LEVELS.get(level)?, &texts.bytes()?).map(opened))
}
