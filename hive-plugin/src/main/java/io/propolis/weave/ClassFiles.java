package io.propolis.weave;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.FieldVisitor;
import net.bytebuddy.jar.asm.Handle;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Type;
import net.bytebuddy.utility.OpenedClassReader;
import org.jspecify.annotations.Nullable;

/** Answers questions about a class loader's classes from their files, without loading any. */
final class ClassFiles {
  /** Receives what a method's code refers to, in order. Class names are written with slashes. */
  interface References {
    /** Takes a member as its name and descriptor, or as an empty string for the class alone. */
    void found(String method, String owner, String member);
  }

  private final ClassFileLocator original;
  private final ClassFileLocator ours;
  private final Map<String, Optional<Declarations>> declarations = new HashMap<>();

  ClassFiles(ClassLoader hive, ClassLoader propolis) {
    original = ClassFileLocator.ForClassLoader.of(hive);
    ours = ClassFileLocator.ForClassLoader.of(propolis);
  }

  /**
   * Returns whether a class exists and, unless the member is empty, declares or inherits the
   * member.
   */
  boolean has(String owner, String member) {
    Optional<Declarations> type = declarations.computeIfAbsent(owner, this::declarationsOf);
    return type.isPresent()
        && (member.isEmpty()
            || type.get().members.contains(member)
            || (!member.startsWith("<init>")
                && type.get().parents.stream().anyMatch(parent -> has(parent, member))));
  }

  /** Returns whether the name of a class, or of one that it inherits from, matches. */
  boolean descendsFrom(String owner, Pattern names) {
    return names.matcher(owner).matches()
        || declarations
            .computeIfAbsent(owner, this::declarationsOf)
            .filter(type -> type.parents.stream().anyMatch(parent -> descendsFrom(parent, names)))
            .isPresent();
  }

  Optional<ClassReader> read(String name) {
    try {
      ClassFileLocator locator = name.startsWith("io/propolis/") ? ours : original;
      ClassFileLocator.Resolution file = locator.locate(name.replace('/', '.'));
      return file.isResolved()
          ? Optional.of(OpenedClassReader.of(file.resolve(), true))
          : Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Optional<Declarations> declarationsOf(String name) {
    return read(name).map(Declarations::new);
  }

  static void scan(ClassReader file, References references) {
    Declarations.parentsOf(file).forEach(parent -> references.found("", parent, ""));
    file.accept(
        new ClassVisitor(OpenedClassReader.ASM_API) {
          @Override
          public MethodVisitor visitMethod(
              int access, String method, String descriptor, String signature, String[] exceptions) {
            return new Instructions(method, references);
          }
        },
        ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
  }

  private static final class Instructions extends MethodVisitor {
    private final String method;
    private final References references;

    Instructions(String method, References references) {
      super(OpenedClassReader.ASM_API);
      this.method = method;
      this.references = references;
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
      references.found(method, type, "");
    }

    @Override
    public void visitLdcInsn(Object constant) {
      if (constant instanceof Type) {
        references.found(method, ((Type) constant).getInternalName(), "");
      }
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      references.found(method, owner, name + ":" + descriptor);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      references.found(method, owner, name + descriptor);
    }

    @Override
    public void visitInvokeDynamicInsn(
        String name, String descriptor, Handle bootstrap, Object... arguments) {
      for (Object argument : arguments) {
        if (argument instanceof Handle) {
          Handle target = (Handle) argument;
          // A record's generated methods have handles to its fields.
          String separator = target.getDesc().startsWith("(") ? "" : ":";
          references.found(
              method, target.getOwner(), target.getName() + separator + target.getDesc());
        }
      }
    }
  }

  private static final class Declarations {
    private final Set<String> members = new HashSet<>();
    private final List<String> parents;

    Declarations(ClassReader file) {
      parents = parentsOf(file);
      file.accept(
          new ClassVisitor(OpenedClassReader.ASM_API) {
            @Override
            public @Nullable FieldVisitor visitField(
                int access, String name, String descriptor, String signature, Object value) {
              members.add(name + ":" + descriptor);
              return null;
            }

            @Override
            public @Nullable MethodVisitor visitMethod(
                int access, String name, String descriptor, String signature, String[] exceptions) {
              members.add(name + descriptor);
              return null;
            }
          },
          ClassReader.SKIP_CODE);
    }

    static List<String> parentsOf(ClassReader file) {
      return Stream.concat(Stream.of(file.getSuperName()), Arrays.stream(file.getInterfaces()))
          .filter(Objects::nonNull)
          .collect(Collectors.toList());
    }
  }
}
