//! Questions. Those with an `out` give the number of records, and write them there if all fit.

use cholla_binding::records::{Rect, Vec2};

use crate::handles::session;
use crate::java::Bytes;

natives! {
    fn summary(env, run: i64, out: Bytes) -> i32 {
        env.fill(out, &[session(run, |it| Ok(it.summary()))?])
    }

    fn hash(env, run: i64) -> i64 {
        session(run, |it| Ok(it.hash().cast_signed()))
    }

    fn signal(env, run: i64, name: Bytes, length: i32) -> i32 {
        let name = env.text(name, length)?;
        session(run, |it| Ok(it.signal(&name).cast_signed()))
    }

    fn player(env, run: i64, out: Bytes) -> i32 {
        env.fill(out, session(run, |it| Ok(it.player()))?.as_slice())
    }

    fn get(env, run: i64, id: Bytes, length: i32, out: Bytes) -> i32 {
        let id = env.text(id, length)?;
        env.fill(out, session(run, |it| Ok(it.get(&id)))?.as_slice())
    }

    fn overlapping(env, run: i64, x: f64, y: f64, w: f64, h: f64, out: Bytes) -> i32 {
        env.fill(out, &session(run, |it| it.overlapping(Rect { x, y, w, h }))?)
    }

    fn drawing(env, run: i64, x: f64, y: f64, w: f64, h: f64, out: Bytes) -> i32 {
        env.fill(out, &session(run, |it| it.drawing(Rect { x, y, w, h }))?)
    }

    fn events(env, run: i64, out: Bytes) -> i32 {
        env.fill(out, &session(run, |it| Ok(it.events()))?)
    }

    fn contacts(env, run: i64, out: Bytes) -> i32 {
        env.fill(out, &session(run, |it| Ok(it.contacts()))?)
    }

    fn sweep(
        env, run: i64, x: f64, y: f64, w: f64, h: f64, dx: f64, dy: f64, end: Bytes, out: Bytes,
    ) -> i32 {
        let (rect, by) = (Rect { x, y, w, h }, Vec2 { x: dx, y: dy });
        let (reached, hits) = session(run, |it| it.sweep(rect, by))?;
        env.fill(end, &[reached])?;
        env.fill(out, &hits)
    }

    fn overlap(
        env, ax: f64, ay: f64, aw: f64, ah: f64, bx: f64, by: f64, bw: f64, bh: f64, out: Bytes,
    ) -> i32 {
        let (a, b) = (Rect { x: ax, y: ay, w: aw, h: ah }, Rect { x: bx, y: by, w: bw, h: bh });
        env.fill(out, cholla_binding::overlap(a, b)?.as_slice())
    }

    fn accelerometerTilt(
        env, x: f64, y: f64, neutral_x: f64, neutral_y: f64, degrees: i32, out: Bytes,
    ) -> i32 {
        let (reading, neutral) = (Vec2 { x, y }, Vec2 { x: neutral_x, y: neutral_y });
        env.fill(out, &[cholla_binding::accelerometer_tilt(reading, neutral, degrees)?])
    }
}
