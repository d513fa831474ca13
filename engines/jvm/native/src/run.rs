//! Starting a run, changing it, and keeping it.

use cholla_binding::records::Vec2;
use cholla_binding::{Act, RUNS, Session};

use crate::handles::{handle, session, stage};
use crate::java::{Bytes, utf8};

natives! {
    fn start(env, level: i64) -> i64 {
        Ok(RUNS.open(Session::start(stage(level)?, None)) as i64)
    }

    fn startWithSeed(env, level: i64, seed: i64) -> i64 {
        Ok(RUNS.open(Session::start(stage(level)?, Some(seed.cast_unsigned()))) as i64)
    }

    fn startReplay(env, level: i64, name: Bytes) -> i64 {
        Ok(RUNS.open(Session::start_replay(stage(level)?, &utf8(env.bytes(name)?)?)?) as i64)
    }

    fn resume(env, level: i64, saved: Bytes) -> i64 {
        Ok(RUNS.open(Session::resume(stage(level)?, &env.bytes(saved)?)?) as i64)
    }

    fn closeRun(env, run: i64) {
        RUNS.close(handle(run))
    }

    fn step(env, run: i64, buttons: i32) {
        session(run, |it| it.step(buttons.cast_unsigned()))
    }

    fn stepReplay(env, run: i64) -> bool {
        session(run, Session::step_replay)
    }

    fn tilt(env, run: i64, x: f64, y: f64) {
        session(run, |it| it.act(Act::Tilt(Vec2 { x, y })))
    }

    fn place(env, run: i64, x: f64, y: f64) {
        session(run, |it| it.act(Act::Place(Vec2 { x, y })))
    }

    fn kick(env, run: i64, x: f64, y: f64) {
        session(run, |it| it.act(Act::Kick(Vec2 { x, y })))
    }

    fn off(env, run: i64, id: Bytes, length: i32) {
        let id = env.text(id, length)?;
        session(run, |it| it.act(Act::Off(&id)))
    }

    fn on(env, run: i64, id: Bytes, length: i32) {
        let id = env.text(id, length)?;
        session(run, |it| it.act(Act::On(&id)))
    }

    fn respawn(env, run: i64) {
        session(run, |it| it.act(Act::Respawn))
    }

    fn snapshot(env, run: i64) -> i64 {
        Ok(RUNS.snapshot(handle(run))? as i64)
    }

    fn restore(env, run: i64, snapshot: i64) {
        cholla_binding::restore(handle(run), handle(snapshot))
    }

    fn save(env, run: i64) -> Bytes {
        env.new_bytes(session(run, |it| Ok(it.save()))?.as_bytes())
    }

    fn recording(env, run: i64, name: Bytes) -> Bytes {
        let name = utf8(env.bytes(name)?)?;
        env.new_bytes(session(run, |it| it.recording(&name))?.as_bytes())
    }
}
