//! Loading a level, and what it says about itself.

use cholla_binding::{Error, LEVELS, Level, Prop, Result, Stage, Text};

use crate::handles::{handle, stage};
use crate::java::{Bytes, utf8};

/// Splits off the first piece, which follows its length as four big-endian bytes.
fn take(packed: &mut &[u8]) -> Result<Vec<u8>> {
    let piece = packed
        .split_first_chunk()
        .and_then(|(length, rest)| rest.split_at_checked(u32::from_be_bytes(*length) as usize));
    let (piece, rest) = piece.ok_or_else(|| Error::argument("the linked files are cut short"))?;
    *packed = rest;
    Ok(piece.into())
}

/// Names and contents come in turn.
fn unpack_files(mut packed: &[u8]) -> Result<Vec<(String, Vec<u8>)>> {
    let mut files = Vec::new();
    while !packed.is_empty() {
        files.push((utf8(take(&mut packed)?)?, take(&mut packed)?));
    }
    Ok(files)
}

/// A letter for its type, and then its value.
fn pack_prop(prop: &Prop) -> Option<Vec<u8>> {
    Some(match prop {
        Prop::Bool(truth) => vec![b'Z', u8::from(*truth)],
        Prop::Int(integer) => [b"J", &integer.to_be_bytes()[..]].concat(),
        Prop::Float(number) => [b"D", &number.to_be_bytes()[..]].concat(),
        Prop::Text(text) => [b"T", text.as_bytes()].concat(),
        _ => return None,
    })
}

natives! {
    fn load(env, contents: Bytes, files: Bytes) -> i64 {
        let files = unpack_files(&env.bytes(files)?)?;
        Ok(LEVELS.open(Stage::load(&env.bytes(contents)?, files)?) as i64)
    }

    fn loadFile(env, path: Bytes) -> i64 {
        Ok(LEVELS.open(Stage::load_file(&utf8(env.bytes(path)?)?)?) as i64)
    }

    fn linkedFiles(env, contents: Bytes) -> Bytes {
        env.new_texts(Level::linked_files(env.bytes(contents)?))
    }

    fn closeLevel(env, level: i64) {
        LEVELS.close(handle(level))
    }

    fn bounds(env, level: i64, out: Bytes) -> i32 {
        env.fill(out, &[stage(level)?.bounds()])
    }

    fn tickRate(env, level: i64) -> i32 {
        Ok(stage(level)?.tick_rate().cast_signed())
    }

    fn texts(env, level: i64, list: i32) -> Bytes {
        let (stage, list) = (stage(level)?, Text::try_from(list.cast_unsigned())?);
        let texts = (0..).take(stage.count(list)).map(|index| stage.text(list, index));
        env.new_texts(texts.collect::<Result<Vec<_>>>()?)
    }

    fn find(env, level: i64, id: Bytes) -> i64 {
        let found = stage(level)?.find(&utf8(env.bytes(id)?)?);
        Ok(i64::from(found.index) << 32 | i64::from(found.serial))
    }

    fn prop(env, level: i64, index: i32, key: Bytes) -> Bytes {
        let packed = stage(level)?.prop(index, &utf8(env.bytes(key)?)?)?.and_then(pack_prop);
        packed.map_or(Ok(Bytes::default()), |it| env.new_bytes(&it))
    }
}
