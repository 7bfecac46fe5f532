package io.propolis.sandbox.hive;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.codehaus.commons.compiler.ISimpleCompiler;
import org.codehaus.janino.CompilerFactory;

/**
 * Compiles each source text once. Hive has Calcite generate and compile the same metadata handlers
 * for every statement, which is over a quarter of the time that a small test takes. Janino finds
 * this class as a service or, in Hive 4.0, through {@code
 * org.codehaus.commons.compiler.properties}.
 */
public final class CachingCompilerFactory extends CompilerFactory {
  private static final Map<String, ClassLoader> COMPILED = new ConcurrentHashMap<>();

  /** What is timed must compile as a server does. */
  @Override
  public ISimpleCompiler newSimpleCompiler() {
    return Boolean.getBoolean("propolis.sandbox.timed")
        ? super.newSimpleCompiler()
        : caching(super.newSimpleCompiler());
  }

  private static ISimpleCompiler caching(ISimpleCompiler compiler) {
    AtomicReference<ClassLoader> result = new AtomicReference<>();
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          if (method.getName().equals("cook")
              && arguments.length == 1
              && arguments[0] instanceof String source) {
            if (!COMPILED.containsKey(source)) {
              compiler.cook(source);
              COMPILED.put(source, compiler.getClassLoader());
            }
            result.set(COMPILED.get(source));
            return null;
          }
          if (method.getName().equals("getClassLoader") && result.get() != null) {
            return result.get();
          }
          return method.invoke(compiler, arguments);
        };
    // Janino's own compiler cannot be subclassed for this: its cook(String) is final.
    return (ISimpleCompiler)
        Proxy.newProxyInstance(
            CachingCompilerFactory.class.getClassLoader(),
            new Class<?>[] {ISimpleCompiler.class},
            handler);
  }
}
