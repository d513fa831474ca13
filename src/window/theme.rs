//! egui's style, made from the palette's named colours.

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::style::{HandleShape, ScrollStyle, WidgetVisuals};
use egui::{
    Color32, Context, FontData, FontFamily, FontId, Margin, RichText, Shadow, Stroke, Style,
    TextStyle, Ui, vec2,
};

use crate::scene::{Ink, Role, Theme};

pub const BODY: f32 = 13.0;
pub const SMALL: f32 = 11.5;
pub const ROW: f32 = 22.0;

pub fn color(ink: impl Into<Ink>, theme: Theme) -> Color32 {
    let Ink { role, opacity } = ink.into();
    let [red, green, blue] = role.rgb(theme);
    let opaque = Color32::from_rgb(red, green, blue);
    if opacity < 1.0 { opaque.gamma_multiply(opacity.max(0.0)) } else { opaque }
}

/// The palette, in the theme that is being shown.
pub trait Colored {
    fn palette(&self) -> Theme;

    fn color(&self, ink: impl Into<Ink>) -> Color32 {
        color(ink, self.palette())
    }

    fn tinted(&self, text: impl Into<String>, role: Role) -> RichText {
        RichText::new(text).color(self.color(role))
    }

    /// Small and quiet.
    fn aside(&self, text: impl Into<String>) -> RichText {
        self.tinted(text, Role::Muted).size(SMALL)
    }
}

impl Colored for Ui {
    fn palette(&self) -> Theme {
        if self.visuals().dark_mode { Theme::Dark } else { Theme::Light }
    }
}

/// Icons have a family of their own, since egui's own fonts use some of their code points.
pub fn icon_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("icons".into()))
}

/// Call it before the first frame.
pub fn install(ctx: &Context) {
    let family =
        InsertFontFamily { family: icon_font(BODY).family, priority: FontPriority::Highest };
    ctx.add_font(FontInsert::new(
        "lucide",
        FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES),
        vec![family],
    ));
    ctx.style_mut_of(egui::Theme::Dark, |style| dress(style, Theme::Dark));
    ctx.style_mut_of(egui::Theme::Light, |style| dress(style, Theme::Light));
    ctx.options_mut(|options| {
        // These keys zoom the canvas, and quitting has to ask about unsaved work.
        options.zoom_with_keyboard = false;
        options.quit_shortcuts.clear();
    });
}

pub fn apply(ctx: &Context, theme: Theme, percent: u16) {
    ctx.set_theme(if theme == Theme::Dark { egui::Theme::Dark } else { egui::Theme::Light });
    ctx.set_zoom_factor(f32::from(percent.clamp(50, 300)) / 100.0);
}

fn dress(style: &mut Style, theme: Theme) {
    let sizes = [
        (TextStyle::Body, BODY),
        (TextStyle::Button, BODY),
        (TextStyle::Small, SMALL),
        (TextStyle::Heading, 17.0),
    ];
    style.text_styles.extend(sizes.map(|(name, size)| (name, FontId::proportional(size))));
    style.text_styles.insert(TextStyle::Monospace, FontId::monospace(12.0));
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;

    let spacing = &mut style.spacing;
    (spacing.item_spacing, spacing.button_padding) = (vec2(6.0, 4.0), vec2(7.0, 3.0));
    (spacing.interact_size, spacing.slider_rail_height) = (vec2(ROW, ROW), 4.0);
    (spacing.window_margin, spacing.menu_margin, spacing.tooltip_width) =
        (Margin::same(16), Margin::same(5), 340.0);

    // Always in sight, so that nobody misses that a list goes on.
    spacing.scroll = ScrollStyle { bar_width: 7.0, ..ScrollStyle::thin() };

    let of = |role: Role| color(role, theme);
    let line = |role: Role| Stroke::new(1.0, of(role));
    let widget = |fill: Role, border: Stroke| WidgetVisuals {
        bg_fill: of(fill),
        weak_bg_fill: of(fill),
        bg_stroke: border,
        corner_radius: 5.into(),
        fg_stroke: line(Role::Text),
        expansion: 0.0,
    };
    let visuals = &mut style.visuals;
    visuals.widgets.noninteractive = widget(Role::Panel, line(Role::Border));
    visuals.widgets.inactive =
        WidgetVisuals { bg_fill: of(Role::Hovered), ..widget(Role::Raised, Stroke::NONE) };
    visuals.widgets.hovered = widget(Role::Hovered, Stroke::NONE);
    visuals.widgets.active = widget(Role::Hovered, line(Role::Accent));
    visuals.widgets.open = widget(Role::Hovered, Stroke::NONE);
    visuals.selection.bg_fill = of(Role::Panel).lerp_to_gamma(of(Role::Accent), 0.3);
    visuals.selection.stroke = line(if theme == Theme::Dark { Role::Accent } else { Role::Text });
    (visuals.panel_fill, visuals.window_fill, visuals.window_stroke) =
        (of(Role::Panel), of(Role::Panel), line(Role::Hovered));
    (visuals.extreme_bg_color, visuals.faint_bg_color) = (of(Role::Sunken), of(Role::Raised));
    (visuals.weak_text_color, visuals.hyperlink_color) =
        (Some(of(Role::Muted)), of(Role::Selection));
    (visuals.warn_fg_color, visuals.error_fg_color) = (of(Role::Caution), of(Role::Bad));
    (visuals.window_corner_radius, visuals.menu_corner_radius) = (10.into(), 8.into());
    visuals.popup_shadow = Shadow {
        offset: [0, 4],
        blur: 14,
        spread: 0,
        color: color(Role::Letterbox.faded(0.3), theme),
    };
    (visuals.window_shadow, visuals.handle_shape) = (visuals.popup_shadow, HandleShape::Circle);
}
