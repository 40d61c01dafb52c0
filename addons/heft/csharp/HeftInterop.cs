#nullable disable

using System;
using System.Collections.Concurrent;
using System.Linq;

namespace Godot;

// What the generated wrappers share.
internal static class HeftInterop
{
    private static readonly ConcurrentDictionary<string, StringName> Names = new();

    // A string would become a new StringName on every call, and each of those has to be finalised.
    public static StringName Name(string name) => Names.GetOrAdd(name, text => text);

    public static TWrapper[] Wrap<[MustBeVariant] T, TWrapper>(Variant array, Func<T, TWrapper> wrap)
        where T : GodotObject =>
        array.AsGodotArray().Select(item => item.As<T>() is { } native ? wrap(native) : default).ToArray();

    public static Collections.Array Unwrap<T>(HeftWrapper<T>[] wrappers) where T : GodotObject =>
        new(wrappers.Select(wrapper => (Variant)wrapper));

    // Heft's own effects are scripts, which are found by name wherever the addon has been put.
    public static Resource NewEffect(string className)
    {
        var entry = ProjectSettings.GetGlobalClassList().First(known => (string)known["class"] == className);
        return GD.Load<GDScript>((string)entry["path"]).New().As<Resource>();
    }

    public static Resource NewEffect(HeftScriptedEffect example)
    {
        // Setting a script replaces the C# object. The Variant keeps the effect alive meanwhile.
        using Variant effect = ClassDB.Instantiate("HeftEffect");
        effect.AsGodotObject().SetScript(example.GetScript());
        return effect.As<Resource>();
    }

    public static Resource CheckEffect(Resource effect, string className)
    {
        for (var script = effect?.GetScript().As<Script>(); script != null; script = script.GetBaseScript())
        {
            if (script.GetGlobalName() == Name(className))
            {
                return effect;
            }
        }
        throw new ArgumentException($"{effect} is not a {className}. Pass one.");
    }
}
