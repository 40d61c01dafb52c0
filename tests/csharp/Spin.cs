using Godot;

public partial class Spin : HeftScriptedEffect
{
    public static int Finished { get; private set; }

    public override void Start(HeftHit hit) => hit.State["from"] = ((Node2D)hit.Victim).Rotation;

    public override void Update(HeftHit hit, double progress) =>
        ((Node2D)hit.Victim).Rotation = (float)hit.State["from"] + (float)(progress * hit.Strength);

    public override void Finish(HeftHit hit) => Finished++;
}
