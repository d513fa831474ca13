//! What the editor has to tell its window.

use super::kit::KitName;
use super::new_image::NewImage;
use super::properties::Property;
use super::purpose::Purpose;
use crate::geometry::Vec2;

/// Something that only a window can do.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    PickFile(Purpose),
    Copy(String),
    Paste,
    /// Play the level as a game, from its start or from that corner.
    Play(Option<Vec2>),
    Show(Dialog),
    Focus(Property),
    /// Ask what that image is for.
    AskAbout(Box<NewImage>),
    /// Open the page of that sheet, skin or sprite.
    ShowArt(KitName),
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialog {
    Palette,
    Keys,
    Repeat,
    Search,
    Breakpoints,
    Greeting,
    Stamps,
    NameStamp,
    RenameLevel,
    NameNextLevel,
    OpenLink,
    Folder,
    Replays,
    /// The list of layers, with the palette of tiles.
    Layers,
}

/// A line for the status bar.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    pub is_warning: bool,
}

#[derive(Default)]
pub struct Outbox {
    notice: Option<Notice>,
    requests: Vec<Request>,
}

impl Outbox {
    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_warning: false });
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_warning: true });
    }

    pub fn hush(&mut self) {
        self.notice = None;
    }

    pub fn request(&mut self, request: Request) {
        self.requests.push(request);
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }
}
