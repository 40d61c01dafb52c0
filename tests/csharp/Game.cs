using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Threading.Tasks;
using Godot;

/// <summary>`cargo xtask csharp` plays this. Any error in its log is a failure.</summary>
public partial class Game : Node2D
{
    private const BindingFlags Own = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

    private int _members;

    [Export] public Resource? SavedSpin { get; set; }

    public override async void _Ready()
    {
        try
        {
            await Frames(1);
            await PlayAsAGameWould();
            await WriteAnEffectAndTakeAKnock();
            var wrappers = typeof(Heft).Assembly.GetExportedTypes().Where(IsWrapper).ToArray();
            foreach (var type in wrappers)
            {
                await UseEveryMember(type);
            }
            GD.Print($"C# works: {wrappers.Length} classes, {_members} members.");
        }
        catch (Exception error)
        {
            GD.PushError(error.ToString());
        }
        Heft.Release();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        GetTree().Quit();
    }

    private async Task PlayAsAGameWould()
    {
        var shake = new ScreenShake2D(GetNode("Camera2D/ScreenShake2D")) { Waveform = ScreenShake2D.WaveformEnum.Classic };
        int settled = 0;
        void Count() => settled++;
        shake.Settled += Count;
        shake.AddTrauma(0.25);
        Check(shake.Trauma == 0.25 && (int)shake.Native.Get("waveform") == 1, "a method, a property and an enum");
        await Frames(20);
        shake.Settled -= Count;
        shake.AddTrauma(0.25);
        await Frames(20);
        Check(settled == 1, "an event is heard until it is removed");

        Heft.HitStop(0.08);
        Check(Heft.IsFrozen(), "a hit-stop");
        await ToSignal(Heft.Native, Heft.SignalName.FreezeFinished);

        var enemy = Add(new Node2D());
        var heavy = new HeftImpact(GD.Load("res://addons/heft/presets/heavy.tres"));
        Node? victim = null;
        Action<Resource, Node, Godot.Collections.Dictionary> hear = (_, hit, _) => victim = hit;
        Heft.ImpactPlayed += hear;
        heavy.PlayFrom(enemy, Vector2.Left, text: 48);
        await Frames(40);
        Heft.ImpactPlayed -= hear;
        Check(victim == enemy && Mathf.IsEqualApprox(enemy.Position.X, heavy.KnockDistance, 0.01), "a whole hit");

        Check(Throws(() => new HitStop(enemy)) && Throws(() => new HeftNudge(new HeftSlow())), "a wrong class is refused");
    }

    private async Task WriteAnEffectAndTakeAKnock()
    {
        var card = Add(new Card());
        var impact = new HeftImpact { StopMode = HeftImpact.StopModeEnum.None, KnockDistance = 50 };
        impact.Effects = new[] { HeftEffect.Of<Spin>(), new HeftNudge { Distance = 3 } };
        GC.Collect();
        GC.WaitForPendingFinalizers();
        impact.PlayWith(card, new() { ["direction"] = Vector2.Right, ["strength"] = 2.0 });
        await Frames(40);
        Check(Mathf.IsEqualApprox(card.Rotation, 2) && Spin.Finished == 1, "an effect in C#");
        Check(card.Knocked.IsEqualApprox(new Vector2(100, 0)) && card.Position == Vector2.Zero, "a knock by its own method");
        Check(new HeftNudge(impact.Effects[1]).Distance == 3, "an array of effects");
        new HeftEffect(SavedSpin).Play(card);
        await Frames(40);
        Check(Spin.Finished == 2, "an effect from a scene");
    }

    /// <summary>Writes back each property, connects each event, and calls each method.</summary>
    private async Task UseEveryMember(Type type)
    {
        var level = Add(new Node2D());
        object? wrapper = type == typeof(Heft) ? null : Make(type, level);
        foreach (var property in type.GetProperties(Own))
        {
            object? value = property.GetValue(wrapper);
            if (property.CanWrite)
            {
                property.SetValue(wrapper, value);
                Check(value is Array or Variant || Equals(value, property.GetValue(wrapper)), $"{type}.{property.Name}");
            }
            _members++;
        }
        foreach (var signal in type.GetEvents(Own))
        {
            var kinds = signal.EventHandlerType!.GenericTypeArguments;
            var parameters = kinds.Select(System.Linq.Expressions.Expression.Parameter);
            var handler = System.Linq.Expressions.Expression.Lambda(signal.EventHandlerType, System.Linq.Expressions.Expression.Empty(), parameters).Compile();
            signal.AddEventHandler(wrapper, handler);
            signal.RemoveEventHandler(wrapper, handler);
            _members++;
        }
        foreach (var method in type.GetMethods(Own).Where(method => !method.IsSpecialName && !method.IsGenericMethod))
        {
            // Only some effects can be sustained.
            object? target = method.Name == "Sustain" && wrapper is HeftEffect ? new HeftVignette() : wrapper;
            method.Invoke(target, method.GetParameters().Select(parameter => Argument(parameter, level)).ToArray());
            _members++;
        }
        await Frames(2);
        level.Free();
    }

    private object Make(Type type, Node2D level)
    {
        if (type == typeof(HeftShakeHandle))
        {
            return Heft.PlayShake(level, new HeftShake());
        }
        if (type == typeof(HeftHit))
        {
            HeftEffect.Of<Catcher>().Play(level);
            return Catcher.Take();
        }
        object wrapper = Activator.CreateInstance(type)!;
        if (type.GetProperty("Native")!.GetValue(wrapper) is Node node)
        {
            Node parent = wrapper is ScreenShake3D ? Add(new Camera3D(), level) : level;
            parent.AddChild(node);
        }
        if (wrapper is HeftPlayer player)
        {
            player.Impact = new HeftImpact();
        }
        return wrapper;
    }

    private static object? Argument(ParameterInfo parameter, Node2D level)
    {
        if (parameter.HasDefaultValue)
        {
            return parameter.DefaultValue;
        }
        var samples = new Dictionary<Type, object>
        {
            [typeof(double)] = 0.1,
            [typeof(int)] = 1,
            [typeof(Node)] = level,
            [typeof(Variant)] = (Variant)Vector2.One,
            [typeof(StringName)] = (StringName)"ui_accept",
        };
        return samples.GetValueOrDefault(parameter.ParameterType) ?? Activator.CreateInstance(parameter.ParameterType);
    }

    private static bool IsWrapper(Type type) =>
        type.Namespace == "Godot" && !type.IsGenericType && type.GetProperty("Native") != null;

    private static bool Throws(Func<object> make)
    {
        try
        {
            make();
            return false;
        }
        catch (ArgumentException)
        {
            return true;
        }
    }

    private static void Check(bool condition, string what)
    {
        if (!condition)
        {
            GD.PushError($"Failed: {what}");
        }
    }

    private T Add<T>(T node, Node? parent = null) where T : Node
    {
        (parent ?? this).AddChild(node);
        return node;
    }

    private async Task Frames(int count)
    {
        for (int frame = 0; frame < count; frame++)
        {
            await ToSignal(GetTree(), SceneTree.SignalName.ProcessFrame);
        }
    }
}
