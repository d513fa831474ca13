//! The paths of lifts, saws and patrols. Objects are upright by now, and their ties are not.

use super::notion::{Notion, Traits};
use super::origin::MapTies;
use super::property::number_among;
use super::wiring::ByMapKey;
use super::words::NameMeaning;
use super::{Builder, Concern, THINGS_AT_ONCE, quoted};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::host::pause_every;
use crate::level::field::Field;
use crate::level::{Kind, validate};

/// A platform looks among this many lines for one that it lies on.
const MOST_LINES: usize = 1024;

/// The stops of an object, each measured from where it starts.
struct FoundWay {
    stops: Vec<Vec2>,
    is_closed: bool,
    /// The object that was drawn as the way.
    line: Option<usize>,
}

/// From the map's coordinates to the level's.
type Placing<'a> = &'a (dyn Fn(Vec2) -> Vec2 + Sync);

impl Builder<'_> {
    pub(super) async fn set_in_motion(&mut self, place: Placing<'_>) {
        if !self.may_move {
            return;
        }
        let by_key = self.by_key().await;
        let mut lines: Vec<_> = (0..self.objects.len()).filter(|it| self.has_line(*it)).collect();
        let mut is_used = foldhash::HashSet::default();
        for index in 0..self.objects.len() {
            pause_every(THINGS_AT_ONCE, index).await;
            let (object, origin) = (&self.objects[index], &self.origins[index]);
            let moves = origin.decision.traits.has(Traits::MOVES);
            let can_move =
                matches!(object.kind, Kind::Solid | Kind::Rung | Kind::Cactus | Kind::Enemy)
                    || origin.decision.notion == Some(Notion::Enemy) && !self.mapper.is_full;
            if can_move && (moves || origin.ties.is_some()) {
                let way = (self.listed_way(index))
                    .or_else(|| self.referred_way(index, &by_key, place))
                    .or_else(|| self.way_by_properties(index, place).filter(|_| moves))
                    .or_else(|| self.way_beneath(index, &lines, place).filter(|_| moves));
                is_used.extend(way.as_ref().and_then(|way| way.line));
                self.follow(index, way);
            }
        }
        lines.retain(|line| !is_used.contains(line));
        for (count, line) in lines.into_iter().enumerate() {
            pause_every(THINGS_AT_ONCE, count).await;
            self.put_a_platform_on(line, place);
        }
    }

    fn has_line(&self, index: usize) -> bool {
        self.ties_of(index).is_some_and(|ties| ties.line.len() > 1)
    }

    fn ties_of(&self, index: usize) -> Option<&MapTies> {
        self.origins[index].ties.as_deref()
    }

    fn listed_way(&self, index: usize) -> Option<FoundWay> {
        let way = &self.ties_of(index).filter(|ties| !ties.way.is_empty())?.way;
        let stops = way.iter().map(|by| Vec2 { y: -by.y, ..*by }).collect();
        Some(FoundWay { stops, is_closed: false, line: None })
    }

    fn referred_way(
        &self,
        index: usize,
        by_key: &ByMapKey,
        place: Placing<'_>,
    ) -> Option<FoundWay> {
        let (rect, origin) = (self.objects[index].rect, &self.origins[index]);
        origin.references().iter().find_map(|reference| {
            let targets = reference.keys.iter().map(|key| by_key.get(key).copied());
            let targets: Vec<_> = targets.collect::<Option<_>>()?;
            if let Some(way) = self.way_along(*targets.first()?, rect, place) {
                return Some(way);
            }
            let is_a_stop = |target: &usize| {
                let notion = self.origins[*target].decision.notion;
                self.objects[*target].kind == Kind::Marker && !notion.is_some_and(Notion::is_switch)
            };
            let is_meant = origin.decision.traits.has(Traits::MOVES)
                || NameMeaning::of(&reference.property).traits.has(Traits::WAY);
            let stops = targets.iter().map(|it| self.objects[*it].rect.center() - rect.center());
            (is_meant && targets.iter().all(is_a_stop)).then(|| FoundWay {
                stops: stops.collect(),
                is_closed: false,
                line: None,
            })
        })
    }

    /// An object that lies on an end of the line keeps that hold on it. Others go by their centres.
    fn way_along(&self, line: usize, rect: Rect, place: Placing<'_>) -> Option<FoundWay> {
        let ties = self.ties_of(line).filter(|_| self.has_line(line))?;
        let mut points: Vec<_> = ties.line.iter().copied().map(place).collect();
        let is_on = |at: &Vec2| rect.touches(Rect::at(*at, Vec2::ZERO));
        if !is_on(points.first()?) && is_on(points.last()?) {
            points.reverse();
        }
        let hold = points.first().copied().filter(is_on).unwrap_or(rect.center());
        let stops = points.into_iter().map(|at| at - hold).collect();
        Some(FoundWay { stops, is_closed: ties.is_closed, line: Some(line) })
    }

    fn way_beneath(&self, index: usize, lines: &[usize], place: Placing<'_>) -> Option<FoundWay> {
        let rect = self.objects[index].rect;
        let is_on =
            |at: Option<&Vec2>| at.is_some_and(|at| rect.touches(Rect::at(place(*at), Vec2::ZERO)));
        let line = lines.iter().take(MOST_LINES).find(|line| {
            self.ties_of(**line).is_some_and(|it| is_on(it.line.first()) || is_on(it.line.last()))
        })?;
        self.way_along(*line, rect, place)
    }

    /// Such as `dx`, or `endX` for the place of its left side.
    fn way_by_properties(&self, index: usize, place: Placing<'_>) -> Option<FoundWay> {
        let object = &self.objects[index];
        let number = |names: &[&str]| number_among(&object.props, names);
        let (to, rect) = (|x, y| place(Vec2 { x, y }), object.rect);
        // The Arcade library's, which measure as a level does.
        let ends = |low, high| Some([number(&[low])?, number(&[high])?]);
        let sideways = ends("boundaryleft", "boundaryright").map(|[left, right]| {
            [right - rect.right(), left - rect.x].map(|x| Vec2 { x, y: Fixed::ZERO })
        });
        let upwards = ends("boundarybottom", "boundarytop").map(|[bottom, top]| {
            [top - rect.top(), bottom - rect.y].map(|y| Vec2 { x: Fixed::ZERO, y })
        });
        if let Some(stops) = sideways.or(upwards) {
            return Some(FoundWay { stops: stops.into(), is_closed: true, line: None });
        }
        let (to_x, to_y) = (
            number(&["tox", "endx", "targetx", "destx"]),
            number(&["toy", "endy", "targety", "desty"]),
        );
        let across = (number(&["dx", "movex", "distancex"]))
            .or(to_x.map(|x| to(x, Fixed::ZERO).x - object.rect.x));
        let up = (number(&["dy", "movey", "distancey"]).map(|down| -down))
            .or(to_y.map(|y| to(Fixed::ZERO, y).y - object.rect.top()));
        let stop = Vec2 { x: across.unwrap_or_default(), y: up.unwrap_or_default() };
        (stop != Vec2::ZERO).then(|| FoundWay { stops: vec![stop], is_closed: false, line: None })
    }

    /// A moving platform that was drawn as its way alone.
    fn put_a_platform_on(&mut self, line: usize, place: Placing<'_>) {
        let decision = self.origins[line].decision;
        let Some(kind) = decision.choice.kind().filter(|_| decision.is_a_moving_platform()) else {
            return;
        };
        let Some(start) = self.ties_of(line).and_then(|ties| ties.line.first()) else { return };
        let size = Vec2 { x: self.tile.x * 2, y: self.tile.y / 2 };
        let rect = Rect::at(place(*start) - Vec2 { x: self.tile.x, y: size.y }, size);
        let way = self.way_along(line, rect, place);
        if self.mapper.is_full {
            let object = &mut self.objects[line];
            (object.kind, object.rect) = (kind, rect);
            Field::clear_foreign(object);
            let what = "a moving platform that was drawn as a line was made two tiles wide";
            self.report.approximated(what, quoted(&object.id));
        }
        self.follow(line, way);
    }

    fn follow(&mut self, index: usize, way: Option<FoundWay>) {
        let object = &mut self.objects[index];
        let Some(way) = way.filter(|way| way.stops.iter().any(|by| *by != Vec2::ZERO)) else {
            return;
        };
        if !self.mapper.is_full {
            return self.mapper.withhold("motion", 1);
        } else if !object.path_or_default().points.is_empty() || object.velocity != Vec2::ZERO {
            return;
        }
        let mut moving = object.clone();
        let path = moving.path.get_or_insert_default();
        let stops = way.stops.into_iter().skip_while(|by| *by == Vec2::ZERO);
        path.points = stops.map(|by| object.rect.corner() + by).collect();
        path.looped |= way.is_closed;
        if object.path.is_none() {
            path.speed = super::property::speed_among(&object.props).map_or(path.speed, Fixed::abs);
        }
        if validate::object(&moving).is_ok() {
            *object = moving;
            let what = "it moves along the way that the map gives it";
            self.report.add(Concern::Guessed, what, quoted(&object.id), 1);
        } else {
            self.report.left_out("a way passes a level's limits", quoted(&object.id));
        }
    }
}
