package javafx.util;

import java.util.AbstractMap;
import java.util.Objects;

/** The pair that LeetCode supplies. A solution's own class of that name hides it. */
public class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
    private static final long serialVersionUID = 1;

    public Pair(K key, V value) {
        super(key, value);
    }

    /** The inherited one is the same for every cell of a diagonal. */
    @Override
    public int hashCode() {
        return Objects.hash(getKey(), getValue());
    }
}
