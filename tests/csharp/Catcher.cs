using Godot;

/// <summary>Gets hold of a HeftHit, which only Heft can make.</summary>
public partial class Catcher : HeftScriptedEffect
{
    private static HeftHit? _caught;

    public static HeftHit Take()
    {
        (var hit, _caught) = (_caught!, null);
        return hit;
    }

    public override void Start(HeftHit hit) => _caught = hit;
}
