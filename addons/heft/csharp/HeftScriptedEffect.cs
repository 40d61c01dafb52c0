#nullable disable

namespace Godot;

/// <summary>
/// Extend this to write an effect. Make one with <c>HeftEffect.Of&lt;YourEffect&gt;()</c>, or attach your
/// script to a HeftEffect in the inspector.
/// </summary>
public abstract partial class HeftScriptedEffect : Resource
{
    /// <summary>Called once the delay is over.</summary>
    public virtual void Start(HeftHit hit) { }

    /// <summary>Called straight afterwards with 0, then on every frame, and last with 1.</summary>
    public virtual void Update(HeftHit hit, double progress) { }

    /// <summary>Called exactly once for each start.</summary>
    public virtual void Finish(HeftHit hit) { }

    // Heft calls these by name.
#pragma warning disable IDE0051, IDE1006
    private void _start(RefCounted hit) => Start(new HeftHit(hit));

    private void _update(RefCounted hit, double progress) => Update(new HeftHit(hit), progress);

    private void _finish(RefCounted hit) => Finish(new HeftHit(hit));
#pragma warning restore IDE0051, IDE1006
}
