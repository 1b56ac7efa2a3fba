package gridfuzz;

import java.io.BufferedReader;
import java.io.FileReader;
import java.io.PrintWriter;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Calls a Java solution for gridfuzz. The protocol is described in child.rs. */
public final class GridfuzzDriver {
    /** Put on the method to call, which its name alone might not tell from an overload. */
    @Retention(RetentionPolicy.RUNTIME)
    public @interface Chosen {}

    /** What another thread has thrown during the call at hand. */
    private static volatile Throwable ofThread;

    private final String json;
    private int at = 1;

    private GridfuzzDriver(String json) {
        this.json = json;
    }

    public static void main(String[] arguments) throws Exception {
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> ofThread = thrown);
        Thread.currentThread().setUncaughtExceptionHandler((thread, thrown) -> thrown.printStackTrace());
        Class<?> owner = Class.forName(arguments[0]);
        Method method = Arrays.stream(owner.getDeclaredMethods())
                .filter(each -> each.isAnnotationPresent(Chosen.class) && !each.isBridge())
                .findFirst()
                .get();
        method.setAccessible(true);
        Type[] types = method.getGenericParameterTypes();
        boolean isStatic = Modifier.isStatic(method.getModifiers());
        String inPlace = System.getenv("GRIDFUZZ_IN_PLACE");

        BufferedReader requests = new BufferedReader(new FileReader(System.getenv("GRIDFUZZ_IN")));
        PrintWriter replies = new PrintWriter(System.getenv("GRIDFUZZ_OUT"));
        replies.println("ready");
        replies.flush();
        for (String request; (request = requests.readLine()) != null; ) {
            try {
                Object[] values = Arrays.stream(types).map(new GridfuzzDriver(request)::read).toArray();
                Object answer = method.invoke(isStatic ? null : create(owner), values);
                if (ofThread != null) throw new InvocationTargetException(ofThread);
                StringBuilder reply = new StringBuilder("= ");
                write(inPlace == null ? answer : values[Integer.parseInt(inPlace)], reply);
                replies.println(reply);
            } catch (InvocationTargetException thrown) {
                Throwable cause = thrown.getCause();
                ofThread = null;
                cause.printStackTrace();
                boolean isStackFull = cause instanceof StackOverflowError;
                replies.println(isStackFull ? "! stack" : cause instanceof OutOfMemoryError ? "! memory" : "!");
            } catch (ReflectiveOperationException | RuntimeException own) {
                System.err.println(own);
                replies.println("? cannot be called as LeetCode would call it");
            }
            System.out.flush();
            replies.flush();
        }
    }

    /** An inner class needs an instance of the class round it. */
    private static Object create(Class<?> type) throws ReflectiveOperationException {
        Class<?> outer = Modifier.isStatic(type.getModifiers()) ? null : type.getEnclosingClass();
        Constructor<?> constructor =
                outer == null ? type.getDeclaredConstructor() : type.getDeclaredConstructor(outer);
        constructor.setAccessible(true);
        return outer == null ? constructor.newInstance() : constructor.newInstance(create(outer));
    }

    /** Takes the next value, as the given type. */
    private Object read(Type type) {
        if (json.charAt(at) == ',') at++;
        if (json.charAt(at) == '[') return readList(type);
        if (json.charAt(at) == '"') {
            StringBuilder text = new StringBuilder();
            for (at++; json.charAt(at) != '"'; at++) {
                boolean isEscaped = json.charAt(at) == '\\';
                char next = json.charAt(isEscaped ? ++at : at);
                text.append(isEscaped && next == 'n' ? '\n' : next);
            }
            at++;
            return type == char.class || type == Character.class ? (Object) text.charAt(0) : text.toString();
        }
        int start = at;
        while (json.charAt(at) != ',' && json.charAt(at) != ']') at++;
        String word = json.substring(start, at);
        if (type == long.class || type == Long.class) return Long.valueOf(word);
        if (type == double.class || type == Double.class) return Double.valueOf(word);
        if (type == boolean.class || type == Boolean.class) return Boolean.valueOf(word);
        return Integer.valueOf(word);
    }

    private Object readList(Type type) {
        Class<?> component = type instanceof Class ? ((Class<?>) type).getComponentType() : null;
        Type item = type instanceof ParameterizedType ? ((ParameterizedType) type).getActualTypeArguments()[0] : component;
        List<Object> items = new ArrayList<>();
        for (at++; json.charAt(at) != ']'; ) items.add(read(item));
        at++;
        if (component == null) return items;
        Object array = Array.newInstance(component, items.size());
        for (int index = 0; index < items.size(); index++) Array.set(array, index, items.get(index));
        return array;
    }

    private static void write(Object value, StringBuilder json) {
        if (value instanceof java.util.Collection) {
            write(((java.util.Collection<?>) value).toArray(), json);
        } else if (value != null && value.getClass().isArray()) {
            json.append('[');
            for (int index = 0; index < Array.getLength(value); index++) {
                write(Array.get(value, index), json.append(index > 0 ? "," : ""));
            }
            json.append(']');
        } else if (value == null || value instanceof Number || value instanceof Boolean) {
            json.append(value);
        } else if (!(value instanceof CharSequence || value instanceof Character || value instanceof Enum)) {
            json.append("of the type ").append(value.getClass().getName());
        } else {
            json.append('"');
            for (char next : value.toString().toCharArray()) {
                boolean isPlain = next >= ' ' && next <= '~' && next != '"' && next != '\\';
                json.append(isPlain ? String.valueOf(next) : String.format("\\u%04x", (int) next));
            }
            json.append('"');
        }
    }
}
