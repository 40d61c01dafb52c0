#nullable disable

using System;

namespace Godot;

/// <summary>
/// Typed access to one of Heft's objects. Godot gives C# no classes for an extension, so the object
/// itself is a plain <typeparamref name="T"/>, and this stands beside it.
/// </summary>
public abstract class HeftWrapper<T> where T : GodotObject
{
    /// <summary>The engine's own object, with all that it inherits.</summary>
    public T Native { get; }

    private protected HeftWrapper(T native, string className)
    {
        Native = native ?? throw new ArgumentNullException(nameof(native), $"Pass a {className}.");
        if (!native.IsClass(className))
        {
            throw new ArgumentException($"{native} is a {native.GetClass()}. Pass a {className}.");
        }
    }

    /// <summary>So that a wrapper can go wherever its object can, as in <c>AddChild</c>.</summary>
    public static implicit operator T(HeftWrapper<T> wrapper) => wrapper?.Native;

    /// <summary>So that a wrapper can go in a Dictionary, or to <c>Call</c>.</summary>
    public static implicit operator Variant(HeftWrapper<T> wrapper) => Variant.CreateFrom(wrapper?.Native);

    /// <summary>Two wrappers of one object are equal.</summary>
    public override bool Equals(object obj) => obj is HeftWrapper<T> other && other.Native == Native;

    /// <inheritdoc/>
    public override int GetHashCode() => Native.GetHashCode();
}
