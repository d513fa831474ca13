package cholla;

import static cholla.Samples.yard;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.io.File;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.Test;

/** Goes through every public method, so that a new one cannot be forgotten. */
public class MisuseTest {
    private static Map<Class<?>, Object> samples(Level level, Run run) {
        Map<Class<?>, Object> samples = new HashMap<>();
        for (Object sample : Arrays.asList(run, level.find("hero"), "hero", new byte[0], new Rect(),
                new Vec2(), new Placed(), new File("no.ron"))) {
            samples.put(sample.getClass(), sample);
        }
        samples.put(Map.class, Collections.emptyMap());
        samples.put(int.class, 0);
        samples.put(long.class, 0L);
        samples.put(double.class, 0.0);
        return samples;
    }

    private static List<Method> methodsOf(Object target) {
        List<Method> methods = new ArrayList<>(Arrays.asList(target.getClass().getMethods()));
        methods.removeIf(it -> it.getDeclaringClass() == Object.class);
        methods.removeIf(it -> it.getName().equals("close"));
        assertTrue(methods.size() > 15);
        return methods;
    }

    private static Object[] arguments(Method method, Map<Class<?>, Object> samples) {
        return Arrays.stream(method.getParameterTypes()).map(samples::get).toArray();
    }

    private static void assertFails(Class<?> how, Method method, Object target, Object[] given) {
        InvocationTargetException error = assertThrows(method.toString(),
                InvocationTargetException.class, () -> method.invoke(target, given));
        assertEquals(method.toString(), how, error.getCause().getClass());
    }

    @Test
    public void useAfterCloseIsAnExceptionButClosingAgainIsNot() {
        Level level = yard();
        Run run = level.start();
        Map<Class<?>, Object> samples = samples(level, run);
        for (int round = 0; round < 2; round++) {
            run.close();
            level.close();
        }
        for (Object closed : Arrays.asList(level, run)) {
            for (Method method : methodsOf(closed)) {
                if (!Modifier.isStatic(method.getModifiers())) {
                    Object[] given = arguments(method, samples);
                    assertFails(IllegalStateException.class, method, closed, given);
                }
            }
        }
    }

    @Test
    public void nullIsAnException() {
        try (Level level = yard(); Run run = level.start()) {
            for (Object target : Arrays.asList(level, run)) {
                for (Method method : methodsOf(target)) {
                    for (int index = 0; index < method.getParameterCount(); index++) {
                        Object[] given = arguments(method, samples(level, run));
                        given[index] = null;
                        if (!method.getParameterTypes()[index].isPrimitive()) {
                            assertFails(NullPointerException.class, method, target, given);
                        }
                    }
                }
            }
        }
    }

    @Test
    public void theNativeHalfGuardsItself() {
        Library.load();
        assertThrows(IllegalStateException.class, () -> Native.step(0, 0));
        assertThrows(IllegalStateException.class, () -> Native.start(-1));
        assertThrows(IllegalArgumentException.class, () -> Native.load(null, new byte[0]));
        assertThrows(IllegalArgumentException.class, () -> Native.load(new byte[0], new byte[3]));
        assertThrows(IllegalArgumentException.class, () -> Native.signal(0, new byte[1], 2));
    }
}
