import cholla.Level;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.event.KeyAdapter;
import java.awt.event.KeyEvent;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.io.File;
import java.util.BitSet;
import javax.swing.JFrame;
import javax.swing.JPanel;
import javax.swing.SwingUtilities;
import javax.swing.Timer;
import javax.swing.WindowConstants;

/** The tilt jumper in a window, where the arrow keys stand in for leaning a phone. */
final class TiltJump extends KeyAdapter {
    /** What a key leans the phone by, in m/s². */
    private static final double FULL_LEAN = 3;
    private static final int FRAME_MILLIS = 16;

    private final Climb climb;
    private final Painter painter = new Painter();
    private final BitSet held = new BitSet();
    private long lastFrameNanos = System.nanoTime();

    private TiltJump(Climb climb) {
        this.climb = climb;
    }

    public static void main(String[] arguments) {
        Level level = Level.load(new File(arguments[0]));
        Climb climb = new Climb(level, Long.parseLong(arguments[1]));
        SwingUtilities.invokeLater(() -> new TiltJump(climb).open(level));
    }

    private void open(Level level) {
        JPanel panel = new JPanel() {
            private static final long serialVersionUID = 1;

            @Override
            protected void paintComponent(Graphics graphics) {
                painter.paint((Graphics2D) graphics, getWidth(), getHeight(), climb);
                getToolkit().sync();
            }
        };
        panel.setPreferredSize(new Dimension(378, 672));
        Timer timer = new Timer(FRAME_MILLIS, event -> {
            update();
            panel.repaint();
        });

        JFrame window = new JFrame(level.name());
        window.add(panel);
        window.setFocusTraversalKeysEnabled(false);
        window.addKeyListener(this);
        window.setDefaultCloseOperation(WindowConstants.DISPOSE_ON_CLOSE);
        window.addWindowListener(new WindowAdapter() {
            @Override
            public void windowDeactivated(WindowEvent event) {
                held.clear();
            }

            @Override
            public void windowClosed(WindowEvent event) {
                timer.stop();
                climb.close();
                level.close();
            }
        });
        window.pack();
        window.setLocationRelativeTo(null);
        window.setVisible(true);
        timer.start();
    }

    private void update() {
        long now = System.nanoTime();
        int way = (held.get(KeyEvent.VK_RIGHT) ? 1 : 0) - (held.get(KeyEvent.VK_LEFT) ? 1 : 0);
        // A sensor reads below 0 towards the edge that dips.
        climb.update((now - lastFrameNanos) / 1e9, -way * FULL_LEAN);
        lastFrameNanos = now;
    }

    @Override
    public void keyPressed(KeyEvent event) {
        held.set(event.getKeyCode());
        if (event.getKeyCode() == KeyEvent.VK_ENTER) {
            climb.retry();
        } else if (event.getKeyCode() == KeyEvent.VK_TAB) {
            climb.watch();
        }
    }

    @Override
    public void keyReleased(KeyEvent event) {
        held.clear(event.getKeyCode());
    }
}
