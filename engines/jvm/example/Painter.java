import cholla.Drawn;
import cholla.Items;
import cholla.Kind;
import cholla.Rect;
import java.awt.Color;
import java.awt.Font;
import java.awt.GradientPaint;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.geom.RoundRectangle2D;

/** Draws a climb. All sizes are in the level's units, of which the view is 1080 wide. */
final class Painter {
    private static final Color INK = new Color(0x2b2238);
    private static final Color PAPER = new Color(0xfff8ea);
    private static final Color VEIL = new Color(0xd82b2238, true);
    private static final Color CLOUD = new Color(0x70ffffff, true);
    private static final Color WOOD = new Color(0x9a6440);
    private static final Color SAND = new Color(0xf0c070);
    private static final Color RED = new Color(0xf2555a);
    private static final Color GREEN = new Color(0x3d9a5f);
    private static final GradientPaint SKY =
            new GradientPaint(0, 0, new Color(0x5fa8e6), 0, 1920, new Color(0xfbe8c8));
    private static final Font SMALL = new Font(Font.SANS_SERIF, Font.PLAIN, 42);
    private static final Font LARGE = new Font(Font.SANS_SERIF, Font.BOLD, 92);
    private static final int CLOUD_GAP = 430;
    private static final int SQUASH_TICKS = 10;
    private static final int HINT_TICKS = 300;

    private final RoundRectangle2D shape = new RoundRectangle2D.Double();
    private Graphics2D canvas;

    /** Fits the run's view into the middle of that many pixels. */
    void paint(Graphics2D graphics, int width, int height, Climb climb) {
        Rect view = climb.run.view();
        double scale = Math.min(width / view.w, height / view.h);
        canvas = graphics;
        canvas.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        box(INK, 0, 0, width, height, 0);
        canvas.translate((width - view.w * scale) / 2, (height - view.h * scale) / 2);
        canvas.scale(scale, scale);
        canvas.clipRect(0, 0, (int) view.w, (int) view.h);
        paintSky(view);

        // The level's y points up, and Java 2D's down.
        AffineTransform screen = canvas.getTransform();
        canvas.scale(1, -1);
        canvas.translate(-view.x, -view.y - view.h);
        paintSummit(view, climb.startHeight + climb.summit);
        Items<Drawn> drawing = climb.run.drawing(view);
        for (int index = 0; index < drawing.size(); index++) {
            paintObject(drawing.get(index), view, climb);
        }
        canvas.setTransform(screen);
        paintWords(view, climb);
    }

    private void paintSky(Rect view) {
        canvas.setPaint(SKY);
        canvas.fillRect(0, 0, (int) view.w, (int) view.h);
        double risen = view.y / 3;
        for (int cloud = (int) (risen / CLOUD_GAP); cloud * CLOUD_GAP < risen + view.h; cloud++) {
            double x = cloud * 617 % view.w - 160;
            double y = view.h + risen - cloud * CLOUD_GAP;
            box(CLOUD, x, y - 70, 360, 70, 70);
            canvas.fillArc((int) x + 70, (int) y - 130, 170, 120, 0, 180);
        }
    }

    private void paintSummit(Rect view, double height) {
        for (int square = 0; square * 30 < view.w; square++) {
            box(square % 2 == 0 ? INK : PAPER, square * 30, height, 30, 30, 0);
            box(square % 2 == 0 ? PAPER : INK, square * 30, height + 30, 30, 30, 0);
        }
    }

    private void paintObject(Drawn drawn, Rect view, Climb climb) {
        Rect it = drawn.rect;
        if (drawn.kind == Kind.RUNG) {
            boolean isSpring = drawn.object.index() == climb.springs;
            box(isSpring ? RED : WOOD, it.x, it.y, it.w, it.h, 28);
            box(isSpring ? PAPER : SAND, it.x, it.y + it.h - 16, it.w, 16, 16);
        } else if (drawn.kind == Kind.CACTUS) {
            box(GREEN, it.x + it.w * 0.32, it.y, it.w * 0.36, it.h, 32);
            box(GREEN, it.x, it.y + it.h * 0.35, it.w, it.h * 0.18, 22);
            box(GREEN, it.x, it.y + it.h * 0.35, it.w * 0.22, it.h * 0.45, 22);
            box(GREEN, it.x + it.w * 0.78, it.y + it.h * 0.35, it.w * 0.22, it.h * 0.35, 22);
        } else if (drawn.kind == Kind.PLAYER) {
            // The sides wrap, so a part of it may show at the other.
            for (int side = -1; side <= 1; side++) {
                paintJumper(it, side * view.w, climb);
            }
        }
    }

    private void paintJumper(Rect it, double shift, Climb climb) {
        long sinceBounce = climb.run.tick() - climb.lastBounceTick;
        double squash = 0.3 * Math.max(0, SQUASH_TICKS - sinceBounce) / SQUASH_TICKS;
        double w = it.w * (1 + squash);
        double h = it.h * (1 - squash);
        double x = it.x + shift - (w - it.w) / 2;
        box(INK, x, it.y, w, h, 56);
        box(PAPER, x + 6, it.y + 6, w - 12, h - 12, 46);
        box(RED, x + 6, it.y + h * 0.26, w - 12, h * 0.14, 0);
        double gaze = 10 * Math.signum(climb.run.player().velocity.x);
        box(INK, x + w * 0.3 + gaze, it.y + h * 0.55, 11, 22, 11);
        box(INK, x + w * 0.7 - 11 + gaze, it.y + h * 0.55, 11, 22, 11);
    }

    private void paintWords(Rect view, Climb climb) {
        box(VEIL, 0, 0, view.w, 96, 0);
        write(climb.run.score() + " of " + climb.summit, SMALL, view.w * 0.25, 62);
        write(climb.isWatching ? "A replay" : "Best " + climb.best, SMALL, view.w * 0.75, 62);
        if (climb.isWon() || climb.isLost()) {
            box(VEIL, 140, 180, view.w - 280, 320, 60);
            write(climb.isWon() ? "The summit!" : "Ouch!", LARGE, view.w / 2, 325);
            write("Enter climbs again", SMALL, view.w / 2, 420);
        } else if (climb.run.tick() < HINT_TICKS && !climb.isWatching) {
            box(VEIL, 140, 140, view.w - 280, 90, 90);
            write("Arrows tilt  ·  Tab shows the way", SMALL, view.w / 2, 200);
        }
    }

    private void write(String text, Font font, double middle, int baseline) {
        canvas.setColor(PAPER);
        canvas.setFont(font);
        int width = canvas.getFontMetrics().stringWidth(text);
        canvas.drawString(text, (int) middle - width / 2, baseline);
    }

    private void box(Color color, double x, double y, double w, double h, double rounding) {
        canvas.setColor(color);
        shape.setRoundRect(x, y, w, h, rounding, rounding);
        canvas.fill(shape);
    }
}
